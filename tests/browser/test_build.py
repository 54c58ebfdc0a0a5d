"""The front end against the server's API, and its size."""

import json
import subprocess
from pathlib import Path

from kernelwatch_app.openapi import Api
from tests.support.browser import settle, visit
from tests.support.programs import missing, require_program

FRONTEND = Path(__file__).parents[2] / "frontend"


def check_types(spec):
    if not (FRONTEND / "node_modules").exists():
        missing("the front end's packages (`make ui`)")
    command = [require_program("node"), "scripts/api-types.mjs", "--check"]
    return subprocess.run(
        command, cwd=FRONTEND, input=json.dumps(spec), text=True, capture_output=True
    )


def test_the_generated_api_types_are_current_and_a_changed_api_is_noticed():
    spec = Api().openapi()
    current = check_types(spec)
    assert current.returncode == 0, current.stderr

    del spec["components"]["schemas"]["Series"]["properties"]["sparkline"]
    assert "is stale" in check_types(spec).stderr


def test_the_first_page_loads_under_250_kb_of_compressed_script(browser, server):
    with visit(browser, server.url) as page:
        page.goto("/")
        settle(page)
        sizes = page.evaluate(
            "performance.getEntriesByType('resource')"
            ".filter(({ name }) => name.endsWith('.js')).map((each) => each.encodedBodySize)"
        )

    assert 0 < sum(sizes) < 250_000
