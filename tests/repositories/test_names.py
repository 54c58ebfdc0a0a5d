"""Rules about addresses, as pure functions, and the bound on kept folders."""

import pytest

from kernelwatch.git_names import check_branch, check_url, commit_link, submodule_url
from kernelwatch.kept_folders import remove_beyond


@pytest.mark.parametrize(
    "url",
    [
        "https://git.example.com:8443/team/solver.git",
        "ssh://git@git.example.com:22/solver",
        "git@git.example.com:team/solver.git",
        "file:///srv/solver.git",
        "/srv/my solver.git",
    ],
)
def test_usual_urls_are_taken(url):
    assert check_url(url) == url


@pytest.mark.parametrize(
    "url",
    [
        "--upload-pack=x",
        "ext::sh -c x",
        "fd::3",
        "helper://example.com/a",
        "ssh://-oProxyCommand=x/a",
        "-user@example.com:a",
        "example.com:-a",
        "https://token@example.com/a",
        "ssh://me:secret@example.com/a",
        "me:secret@example.com:a",
        "https://example.com/a?token=secret",
        "/srv/a\nb",
        "relative/path",
    ],
)
def test_a_url_is_no_option_transport_or_secret(url):
    with pytest.raises(ValueError, match="must"):
        check_url(url)


@pytest.mark.parametrize("name", ["-x", "a..b", "a:b", "a b", "+a", "*", "a@{1}", "a.lock", ""])
def test_a_branch_is_only_a_name(name):
    with pytest.raises(ValueError, match="branch"):
        check_branch(name)


@pytest.mark.parametrize(
    "start", ["https://example.com/", "git@example.com:", "file:///srv/", "/srv/"]
)
def test_a_relative_submodule_lies_beside_its_parent(start):
    assert submodule_url(f"{start}team/a.git", "../b.git") == f"{start}team/b.git"


def test_a_remote_repository_cannot_name_a_local_submodule():
    with pytest.raises(ValueError, match="on this machine"):
        submodule_url("https://example.com/a.git", "/srv/private.git")


def test_links_are_guessed_only_for_known_kinds_of_host():
    assert commit_link("git@github.com:a/b.git") == "https://github.com/a/b/commit/{sha}"
    assert commit_link("https://gitlab.com/a/b") == "https://gitlab.com/a/b/-/commit/{sha}"
    assert commit_link("/srv/github/a.git") is None


def test_the_least_recently_used_folders_go_first_and_never_one_in_use(tmp_path):
    folders = [tmp_path / name for name in "abc"]
    for folder in folders:
        folder.mkdir()
        (folder / "file").write_bytes(bytes(100))
    remove_beyond(folders, 250, spared=1)
    assert [folder.exists() for folder in folders] == [True, True, False]
    remove_beyond(folders, 0, spared=1)
    assert [folder.exists() for folder in folders] == [True, False, False]
