"""An aarch64 worker, under qemu-user, joins a server on this machine and finishes a job.

    apt-get install qemu-user-static
    python -m benchmarks.arm_worker [FOLDER]

The worker is Debian's arm64 Python 3.11 with the wheels that JetPack 4 gets, NumPy 1.26 among
them. They are unpacked into FOLDER, which a second run uses again; nothing else is installed.
Emulated times mean nothing, so none is printed.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.commands import Command, Serve
from tests.support.redis_server import RedisServer

ROOT = Path(__file__).parents[1]
OPERATIONS = {
    "gemv": {"m": 64, "n": 48},
    "gemm": {"m": 16, "n": 24, "k": 8},
    "transpose": {"rows": 32, "cols": 48},
    "pivot_update": {"rows": 32, "cols": 48},
}


def unpack_python(folder: Path) -> None:
    for name in ("lists/partial", "archives/partial"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    (folder / "status").touch()
    options = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "Dir::State::Lists": folder / "lists",
        "Dir::State::status": folder / "status",
        "Dir::Cache": folder,
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in options.items())]
    subprocess.run([*apt, "update"], check=True)
    download = ["install", "--download-only", "--no-install-recommends", "python3.11", "libstdc++6"]
    subprocess.run([*apt, *download], check=True)
    for package in folder.glob("archives/*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, folder / "root"], check=True)


def install_worker(target: Path) -> None:
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target", str(target)]
    command += ["--python-version", "3.11", "--python-platform", "aarch64-manylinux_2_17"]
    command += ["--only-binary", ":all:", "--no-binary", "kernelwatch", "--compile-bytecode"]
    command += ["--reinstall-package", "kernelwatch", f"{ROOT}[jetpack4]"]
    subprocess.run(command, env=os.environ | {"KERNELWATCH_SKIP_UI": "1"}, check=True)


def run_jobs(python: list[str], scratch: Path) -> None:
    with RedisServer() as redis:
        broker = {"KERNELWATCH_BROKER_URL": redis.url}
        with Serve(scratch / "server", "--no-worker", env=broker) as served:
            client = served.client
            token = client.request("POST", "/tokens", {"name": "arm", "role": "worker"}).json()
            env = broker | {"KERNELWATCH_SERVER": served.url, "KERNELWATCH_TOKEN": token["token"]}
            flags = ["worker", "--cpu", "--python", shlex.join(python)]
            program = [*python, "-m", "kernelwatch_cli"]
            with Command(scratch / "worker", *flags, program=program, env=env):
                for operation, shape in OPERATIONS.items():
                    job = client.submit({"operation": operation, "shapes": [shape]})
                    job = client.wait(job.id, timeout_s=600)
                    assert job.status == "succeeded", job
                    statuses = {result.kernel: result.status for result in client.results(job.id)}
                    run = client.request("GET", f"/runs/{job.tasks[0].run_id}").json()
                    machine, numpy = run["environment"]["machine"], run["environment"]["numpy"]
                    print(f"{operation} on {machine} with NumPy {numpy}: {statuses}")
                    assert (machine, set(statuses.values())) == ("aarch64", {"ok"})


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch).absolute()
        root = folder / "root"
        if not root.exists():
            unpack_python(folder)
        install_worker(root / "usr/lib/python3/dist-packages")
        python = ["qemu-aarch64-static", "-L", str(root), str(root / "usr/bin/python3.11")]
        run_jobs(python, Path(scratch))


if __name__ == "__main__":
    main()
