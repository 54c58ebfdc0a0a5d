import hashlib
import json

from kernelwatch.wire.runs import Run
from kernelwatch_kernels.catalogue import builtin_sources
from tests.findings.recordings import explained
from tests.support.commands import run_command
from tests.support.runs import get, post


def transposes():
    run, texts = explained("transpose"), builtin_sources()
    posted = run.model_dump(mode="json")
    paths = {"uncoalesced": "transpose/uncoalesced.cu", "bank-padded": "transpose/tiled.cu"}
    for result in posted["results"]:
        if path := paths.get(result["kernel"]):
            files = {path: hashlib.sha256(texts[path].encode()).hexdigest()}
            result["build"] = {"source": path, "files": files}
    return posted


def stored_id(server, kernel, driver):
    results = [each for each in transposes()["results"] if each["kernel"] == kernel]
    run = post(server, *results, environment={"driver": driver})
    return get(server, f"/runs/{run['id']}/results")["items"][0]["id"]


def test_two_stored_results_differ_in_figures_source_and_environment(server):
    base, head = stored_id(server, "uncoalesced", "570"), stored_id(server, "bank-padded", "580")
    sides = get(server, f"/results/{head}/beside/{base}")
    figures = {each["name"]: (each["before"], each["after"]) for each in sides["figures"]}
    assert {"time", "bytes moved", "instructions", "registers", "occupancy"} <= figures.keys()
    assert figures["store efficiency"] == (0.125, 1)
    assert sides["environment"] == [{"name": "driver", "before": "570", "after": "580"}]
    (source,) = sides["sources"]
    assert source["diff"].startswith("--- a/transpose/uncoalesced.cu\n+++ b/transpose/tiled.cu")
    assert server.api.get(f"/results/{head}/beside/999").status_code == 404
    printed = run_command("diff", str(base), str(head), "--server", server.url).stdout
    assert "driver" in printed
    assert "+++ b/transpose/tiled.cu" in printed


def test_two_kernels_of_a_file_are_compared_with_no_server(tmp_path):
    file = tmp_path / "run.json"
    file.write_text(json.dumps(transposes()))
    printed = run_command("diff", f"{file}:uncoalesced", f"{file}:bank-padded:rows=2048").stdout
    assert "bytes moved" in printed
    assert "__shared__" in printed
    unclear = run_command("diff", str(file), f"{file}:tuned")
    assert unclear.returncode == 2
    assert "matches 5 results" in unclear.stderr


def test_diff_tells_two_operations_apart(tmp_path):
    results = [
        {"operation": name, "kernel": "mine", "params": {"causal": True}, "value": 1, "unit": "s"}
        for name in ("rope", "norm")
    ]
    (file := tmp_path / "run.json").write_text(Run(testbed="a", results=results).model_dump_json())
    printed = run_command("diff", f"{file}:rope/mine", f"{file}:norm/mine:causal=true").stdout
    assert "before: rope mine" in printed
    assert "after: norm mine" in printed
