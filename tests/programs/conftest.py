"""Fixtures for the tests of programs."""

import subprocess
import sys
from pathlib import Path

import pytest

from kernelwatch_cli.main import main
from kernelwatch_worker.compiling.toolkit import header_folders
from tests.support.programs import require_program


class Folder:
    """Runs the command line in this process: starting it costs more than the programs do."""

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


@pytest.fixture(scope="session")
def _stand_in_gpu(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gpu")
    source = Path(__file__).with_name("sources") / "stand_in_gpu.cpp"
    includes = [f"-I{each}" for each in header_folders()]
    compile_it = [require_program("g++"), "-w", "-rdynamic", "-pthread", *includes, source]
    subprocess.run([*compile_it, "-ldl", "-o", folder / "gpu"], check=True)
    return folder


@pytest.fixture
def gpu(_stand_in_gpu, monkeypatch):
    """Puts `gpu` on the path. sources/stand_in_gpu.cpp lists its arguments."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(_stand_in_gpu))
    monkeypatch.setenv("PATH", str(_stand_in_gpu), prepend=":")
