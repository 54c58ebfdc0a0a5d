import json
import os

import pytest

from kernelwatch.git import current_commit
from kernelwatch.git_history import files_at, merge_base
from tests.support.repositories import CI_VARIABLES, Repository


@pytest.fixture(autouse=True)
def _outside_ci(monkeypatch):
    for name in [name for name in os.environ if name.startswith(CI_VARIABLES)]:
        monkeypatch.delenv(name)


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path / "repository")


def test_a_checkout_gives_its_commit_and_only_tracked_changes_make_it_dirty(repository):
    first = repository.commit("First", {"k.cu": "1"})
    second = repository.commit("Second\n\nWhy")
    repository.write({"results.json": "{}"})
    commit = current_commit(repository.folder)
    assert (commit.sha, commit.parent, commit.subject) == (second, first, "Second")
    assert (commit.branch, commit.main_branch, commit.dirty) == ("main", "main", False)
    repository.write({"k.cu": "2"})
    assert current_commit(repository.folder).dirty


def test_a_shallow_detached_clone_knows_its_parent_and_takes_its_branch_from_ci(
    repository, tmp_path, monkeypatch
):
    first, second = repository.commit("First"), repository.commit("Second")
    clone = repository.shallow_clone(tmp_path / "clone")
    clone.git("switch", "--quiet", "--detach")
    assert (current_commit(clone.folder).parent, current_commit(clone.folder).branch) == (
        first,
        None,
    )
    monkeypatch.setenv("CI_COMMIT_BRANCH", "tuning")
    for built, branch in ((second, "tuning"), (first, None)):
        monkeypatch.setenv("CI_COMMIT_SHA", built)
        assert current_commit(clone.folder).branch == branch


def test_with_no_git_the_variables_suffice_and_a_forks_main_is_not_ours(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert current_commit(tmp_path) is None
    event = tmp_path / "event.json"
    event.write_text(json.dumps({"number": 7, "repository": {"default_branch": "main"}}))
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(event))
    monkeypatch.setenv("GITHUB_SHA", "abc123")
    monkeypatch.setenv("GITHUB_REF", "refs/heads/main")
    assert (current_commit(tmp_path).sha, current_commit(tmp_path).branch) == ("abc123", "main")
    monkeypatch.setenv("GITHUB_HEAD_REF", "main")
    assert current_commit(tmp_path).branch == "pull/7"


def test_a_ci_checkout_finds_main_under_its_remote_name(repository, tmp_path):
    sha = repository.commit("First")
    clone = repository.shallow_clone(tmp_path / "clone")
    clone.git("switch", "--quiet", "--detach")
    clone.git("branch", "--delete", "main")
    assert merge_base(clone.folder, "main").sha == sha


def test_past_files_are_read_through_links_and_above_the_manifests_folder(repository):
    repository.write({"include/a.cuh": "then", "gpu/k [1].cu": "k"})
    (repository.folder / "gpu/link.cuh").symlink_to("../include/a.cuh")
    read = files_at(repository.folder / "gpu", repository.commit("Then"))
    repository.commit("Now", {"include/a.cuh": "now"})
    names = ("k [1].cu", "../include/a.cuh", "link.cuh", "absent.cu", "../include", "../../out")
    assert list(map(read, names)) == [b"k", b"then", b"then", None, None, None]
