"""docker-compose.yml as Compose reads it, with its services run outside containers."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from kernelwatch import Client
from tests.end_to_end.slowdown import measure
from tests.support.commands import Command
from tests.support.postgres import Postgres
from tests.support.programs import free_port, require_program, wait_until
from tests.support.python_kernels import BUILTIN_JOB
from tests.support.two_cards import two_cards_environment

COMPOSE_FILE = Path(__file__).parents[2] / "docker-compose.yml"
SECRETS = {
    name: os.urandom(24).hex()
    for name in (
        "POSTGRES_PASSWORD",
        "REDIS_PASSWORD",
        "KERNELWATCH_ADMIN_TOKEN",
        "KERNELWATCH_WORKER_TOKEN",
    )
}


def compose_config(folder, secrets):
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in secrets.items()))
    plugin = subprocess.run("docker compose version", shell=True, capture_output=True)
    compose = [require_program("docker-compose")] if plugin.returncode else ["docker", "compose"]
    options = ["--file", COMPOSE_FILE, "--env-file", folder / ".env"]
    return subprocess.run(
        [*compose, *options, "--profile", "gpu", "--profile", "jetson", "config"],
        env={"PATH": os.environ["PATH"], "HOME": str(Path.home())},
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    done = compose_config(tmp_path_factory.mktemp("compose"), SECRETS)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


@pytest.mark.parametrize("left_out", SECRETS)
def test_no_secret_has_a_default(left_out, tmp_path):
    done = compose_config(tmp_path, {name: SECRETS[name] for name in SECRETS if name != left_out})
    assert done.returncode != 0
    assert "docs/deploy.md" in done.stderr


def test_only_the_app_is_published_and_workers_cannot_reach_the_database(services):
    assert [name for name, service in services.items() if "ports" in service] == ["app"]
    for name in ("worker", "gpu-worker", "jetson-worker"):
        assert not set(services[name]["networks"]) & set(services["postgres"]["networks"])
        assert SECRETS["POSTGRES_PASSWORD"] not in str(services[name])
        assert SECRETS["KERNELWATCH_ADMIN_TOKEN"] not in str(services[name])


@pytest.fixture
def postgres(services):
    """Set up from the service's environment, as the image does on its first start."""
    given = services["postgres"]["environment"]
    with Postgres(given["POSTGRES_USER"], given["POSTGRES_PASSWORD"]) as server:
        server.new_database(given["POSTGRES_USER"])
        yield server


def test_the_services_commands_and_environments_run_a_job(services, postgres, tmp_path):
    require_program("redis-server")
    app_port, redis_port = free_port(), free_port()
    # What Docker's network would resolve.
    addresses = {
        "postgres:5432": f"127.0.0.1:{postgres.port}",
        "redis:6379": f"127.0.0.1:{redis_port}",
        "app:8000": f"127.0.0.1:{app_port}",
        "127.0.0.1:8000": f"127.0.0.1:{app_port}",
        "0.0.0.0": "127.0.0.1",
    }
    programs = [Path(sys.executable).parent, *Path("/usr/lib/postgresql").glob("*/bin")]
    path = os.pathsep.join([*map(str, programs), os.environ["PATH"]])

    def local(text):
        for name, address in addresses.items():
            text = text.replace(name, address)
        return text

    def environment(name):
        given = services[name]["environment"]
        return {"PATH": path} | {key: local(value) for key, value in given.items()}

    def is_healthy(name, *options):
        test = (local(word).replace("$$", "$") for word in services[name]["healthcheck"]["test"])
        _, program, *arguments = test
        env = os.environ | environment(name) | {"KERNELWATCH_DATA": str(tmp_path / name / "data")}
        done = subprocess.run([program, *options, *arguments], env=env, capture_output=True)
        return done.returncode == 0

    def wait_until_healthy(name, *options):
        wait_until(lambda: is_healthy(name, *options), name)

    with ExitStack() as stack:

        def start(name, *options, program=("kernelwatch",), **more):
            command = [*services[name]["command"], *options]
            env = environment(name) | more
            return stack.enter_context(Command(tmp_path / name, *command, program=program, env=env))

        wait_until_healthy("postgres", "--port", str(postgres.port))
        start("redis", "--bind", "127.0.0.1", "--port", str(redis_port), program=())
        wait_until_healthy("redis", "-p", str(redis_port))
        start("app", "--port", str(app_port))
        wait_until_healthy("app")
        assert not is_healthy("worker")
        start("worker")
        wait_until_healthy("worker")
        address = f"http://127.0.0.1:{app_port}"
        client = stack.enter_context(Client(address, SECRETS["KERNELWATCH_ADMIN_TOKEN"]))
        wait_until(
            lambda: "Celery, on Redis" in measure(client, BUILTIN_JOB)[0].tasks[0].log,
            "a job through Redis",
            120,
        )

        cards = two_cards_environment(tmp_path)
        for card, name in enumerate(("gpu-worker", "jetson-worker")):
            worker = start(name, **cards | {"CUDA_VISIBLE_DEVICES": str(card)})
            worker.wait_for_log("serving .* as testbed")
        assert len(list(client.items("/testbeds"))) == 3
