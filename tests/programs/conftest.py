"""The command line in this process, since starting it would cost more than the programs do."""

import sys

import pytest

from kernelwatch_cli.main import main


class Folder:
    def __init__(self, path, capsys, monkeypatch):
        self.path, self._capsys, self._monkeypatch = path, capsys, monkeypatch
        path.mkdir()
        monkeypatch.chdir(path)
        monkeypatch.setenv("COLUMNS", "300")

    def write(self, files):
        for name, text in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text)

    def kernelwatch(self, *arguments, status):
        self._monkeypatch.setattr(sys, "argv", ["kernelwatch", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = self._capsys.readouterr()
        assert "Traceback" not in printed.err, printed.err
        assert ended.value.code == status, printed.out + printed.err
        return printed


@pytest.fixture
def folder(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return Folder(tmp_path / "project", capsys, monkeypatch)
