"""Where a job's files are written and built. The folder is kept, so a commit is built once."""

import hashlib
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from kernelwatch.kept_folders import remove_beyond
from kernelwatch.wire.devices import Device
from kernelwatch.wire.programs import TreeFile
from kernelwatch_kernels.manifest.tree import bytes_of
from kernelwatch_worker.cache_folder import cache_folder
from kernelwatch_worker.programs.checkouts import FetchedCommit

MAX_KEPT_FOLDERS = 8
MAX_KEPT_BYTES = 20 << 30


def device_folder(device: Device) -> Path:
    """Only the holder of the device's lock uses it."""
    return cache_folder() / "programs" / hashlib.sha256(device.uuid.encode()).hexdigest()[:16]


def built_folder(
    device: Device,
    key: str,
    tree: Mapping[str, TreeFile],
    build: Callable[[Path], None],
    fetched: FetchedCommit | None,
) -> Path:
    """`key` stands for the files and the build command. A build that raises is not kept."""
    home = device_folder(device) / "builds" / f"{key[:32]}{fetched.checkout.sha if fetched else ''}"
    folder, done = home / "files" / (fetched.checkout.folder if fetched else ""), home / "built"
    if not done.exists():
        shutil.rmtree(home, ignore_errors=True)
        _make_room(home.parent)
        if fetched:
            fetched.write(home / "files")
        _write(tree, folder)
        build(folder)
    done.touch()
    return folder


def _make_room(builds: Path) -> None:
    def last_used(home: Path) -> float:
        return (home / "built").stat().st_mtime if (home / "built").exists() else 0.0

    homes = sorted(builds.glob("*"), key=last_used, reverse=True)
    for home in homes[MAX_KEPT_FOLDERS - 1 :]:
        shutil.rmtree(home, ignore_errors=True)
    # The newest may be the other variant of this job.
    remove_beyond(homes, MAX_KEPT_BYTES, spared=1)


def _write(tree: Mapping[str, TreeFile], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, file in tree.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        if file.mode == "link":
            path.symlink_to(file.content)
        else:
            path.write_bytes(bytes_of(file))
            path.chmod(0o755 if file.mode == "executable" else 0o644)
