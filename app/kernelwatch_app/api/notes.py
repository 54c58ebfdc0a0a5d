from kernelwatch_app import results
from kernelwatch_app.api.plumbing.parameters import Db
from kernelwatch_app.api.plumbing.roles import Editor
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.ids import PathId

router = Router("series")


@router.delete("/notes/{note_id}", status_code=204)
def delete_note(caller: Editor, db: Db, note_id: PathId) -> None:
    with db.writing() as session:
        results.delete_note(session, caller, note_id)
