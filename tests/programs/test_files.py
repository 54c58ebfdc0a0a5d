"""Which files a job carries for its programs."""

import pytest

from kernelwatch.errors import InvalidInputError
from kernelwatch.git import current_commit
from kernelwatch_cli.past_variants import PastVariants
from kernelwatch_cli.targets import Choice, variant_of
from tests.support.repositories import Repository

MANIFEST = '[[program]]\nname = "bench"\nbuild = "make"\ncommand = "./bench"\nresults = "out.csv"\n'
LEFT_BEHIND = {
    ".env": "SECRET=1",
    "out.csv": "",
    "bench": "\0built",
    "build/CMakeCache.txt": "",
    "build/Makefile": "",
    "env/pyvenv.cfg": "",
    "src/__pycache__/a.pyc": "",
}


@pytest.mark.parametrize("in_git", [True, False])
def test_what_a_local_run_left_behind_is_not_sent(tmp_path, in_git):
    own = {"kernelwatch.toml": MANIFEST, "src/new.c": ""}
    for name, text in (own | LEFT_BEHIND).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    if in_git:
        Repository(tmp_path)
    assert variant_of(str(tmp_path)).tree.keys() == own.keys()


def test_a_commit_gives_the_same_files_as_its_clean_checkout(tmp_path):
    library, project = Repository(tmp_path / "library"), Repository(tmp_path / "project")
    library.commit("Library", {"lib.h": "int one;\r\n"})
    project.write({"gpu/kernelwatch.toml": MANIFEST, "gpu/run.sh": "", "beside": ""})
    (project.folder / "gpu/run.sh").chmod(0o755)
    (project.folder / "gpu/link").symlink_to("run.sh")
    project.git("-c", "protocol.file.allow=always", "submodule", "add", library.folder, "gpu/lib")
    project.commit("Start")
    manifest = project.folder / "gpu/kernelwatch.toml"
    current = variant_of(str(manifest))
    assert (
        PastVariants(str(manifest), Choice()).at(current_commit(project.folder)).tree
        == current.tree
    )
    assert current.tree["lib/lib.h"].content == "int one;\r\n"
    assert (current.tree["run.sh"].mode, current.tree["link"].mode) == ("executable", "link")


def test_a_folder_too_large_to_send_says_so_and_still_runs_in_place(tmp_path):
    (tmp_path / "kernelwatch.toml").write_text(MANIFEST)
    with (tmp_path / "weights.bin").open("wb") as file:
        file.truncate(2**30)
    with pytest.raises(InvalidInputError, match=r"weights\.bin.*`files`"):
        variant_of(str(tmp_path))
    assert variant_of(str(tmp_path), in_place=True).tree == {}
    (tmp_path / "kernelwatch.toml").write_text(f'{MANIFEST}files = ["*.toml"]')
    assert list(variant_of(str(tmp_path)).tree) == ["kernelwatch.toml"]
