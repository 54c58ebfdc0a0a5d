from kernelwatch_app.api.plumbing.parameters import Db
from kernelwatch_app.api.plumbing.roles import Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.results import Facets, list_facets

router = Router("series")


@router.get("/facets")
def get_facets(
    caller: Reader, db: Db, project: str | None = None, operation: str | None = None
) -> Facets:
    """`project` narrows all but the projects, and `operation` the testbeds and metrics."""
    with db.reading() as session:
        return list_facets(session, caller, project, operation)
