"""`run -- COMMAND` and `[[program]]` on this machine's CPU."""

import json
import signal
import subprocess
import sys

import pytest

from tests.support.commands import KERNELWATCH, is_running
from tests.support.programs import wait_until

WRITES_CSV = "printf 'kernel,size,time (ms)\\nscan,8,{n}\\nsort,8,7\\n' > out.csv"


def results_of(folder, *arguments, status=0):
    done = folder.kernelwatch("run", "--cpu", "--json", *arguments, status=status)
    return json.loads(done.out)["results"]


def program(**keys):
    lines = [f"{key} = {json.dumps(value)}" for key, value in {"name": "bench", **keys}.items()]
    return "\n".join(["[[program]]", *lines, ""])


def test_a_command_gives_its_wall_time_under_its_scripts_name(folder):
    folder.write({"train.py": "import sys, time; time.sleep(float(sys.argv[2]))"})
    (result,) = results_of(folder, "--repeats", 2, "--", sys.executable, "train.py", "--cpu", 0.2)
    assert (result["operation"], result["params"]) == ("train", {"args": "--cpu 0.2"})
    assert (result["metric"], result["unit"], len(result["samples"])) == ("time", "s", 2)
    assert result["value"] >= 0.2


def test_a_range_makes_another_history_and_the_cpu_says_that_it_is_unused(folder):
    (result,) = results_of(folder, "--repeats", 1, "--range", "step", "--", "true")
    assert result["params"] == {"range": "step"}
    assert [finding["kind"] for finding in result["findings"]] == ["not_traced"]


def test_a_renamed_script_is_told_that_it_begins_a_new_history(folder, server):
    def is_new(script):
        folder.write({script: "true"})
        options = (
            "--cpu",
            "--repeats",
            1,
            "--save",
            "--server",
            server.url,
            "--token",
            server.token,
        )
        return (
            "new history" in folder.kernelwatch("run", *options, "--", "sh", script, status=0).err
        )

    assert [is_new(script) for script in ("a.sh", "a.sh", "b.sh")] == [True, False, True]


def test_the_first_process_is_left_out(folder):
    command = "echo >> count; test -e warm || { touch warm; sleep 2; }"
    (result,) = results_of(folder, "--", command)
    assert len(result["samples"]) == len((folder.path / "count").read_text()) - 1 >= 3
    assert max(result["samples"]) < 2


def test_its_own_figures_take_the_place_of_wall_time(folder):
    manifest = program(command=WRITES_CSV, results="out.csv") + "shapes = [{n = [2, 3]}]"
    folder.write({"kernelwatch.toml": manifest})
    found = {
        (r["operation"], r["kernel"], *r["params"].values()): r["value"] for r in results_of(folder)
    }
    assert found == {
        ("bench", "scan", 2, 8): 0.002,
        ("bench", "sort", 2, 8): 0.007,
        ("bench", "scan", 3, 8): 0.003,
        ("bench", "sort", 3, 8): 0.007,
    }
    assert "scan" in folder.kernelwatch("run", "--cpu", "--shape", "n=5", status=0).out


def test_its_figures_are_read_by_the_mapping_that_it_names(folder):
    columns = [
        {"heading": "case", "role": "kernel"},
        {"heading": "t", "role": "value", "unit": "ms"},
    ]
    manifest = program(command="printf 'case,t\\nscan,2\\n' > out", results="out", mapping="m.json")
    folder.write({"kernelwatch.toml": manifest})
    folder.write({"m.json": json.dumps({"format": "csv", "columns": columns})})
    assert [(r["kernel"], r["value"]) for r in results_of(folder)] == [("scan", 0.002)]


def test_a_row_with_no_usable_figure_is_a_failure_of_its_own_series(folder):
    rows = ["a,1,10,", "a,2,nan,5", *(f"zero,{n},0," for n in range(7)), "blank,1,,"]
    folder.write({"rows": "\n".join(["kernel,n,time (ms),bandwidth (GB/s)", *rows, ""])})
    options = ("--results", "o.csv", "--name", "x", "--repeats", 2)
    found = results_of(folder, *options, "--", "cp rows o.csv", status=1)

    times = {(r["kernel"], r["params"]["n"]): r for r in found if r["metric"] == "time"}
    assert times.pop(("a", 1))["value"] == 0.01
    assert [r["status"] for r in times.values()] == ["error"] * 9
    assert times["a", 2]["message"] == "o.csv gives no number for it (line 3)"
    assert times["zero", 6]["message"] == "o.csv gives a time of 0 for it (line 10)"
    of_first = [r for r in found if (r["kernel"], r["params"]["n"]) == ("a", 1)]
    assert len(of_first) == 1, "a blank cell beside a time is no failure"


def test_a_row_that_one_process_fails_or_omits_is_named(folder):
    second = "echo >> n; test $(wc -l < n) = 2 && echo c,nan || printf 'b,2\\nc,3\\n'"
    command = f"(printf 'kernel,time_ms\\na,1\\n'; {second}) > o.csv"
    options = ("--results", "o.csv", "--name", "x", "--repeats", 4)
    a, b, c = results_of(folder, *options, "--", command, status=1)

    def warnings(result):
        return [each["message"] for each in result["findings"] if each["kind"] == "results_file"]

    assert (warnings(a), warnings(b)) == ([], ["Only 3 of 4 processes wrote this row."])
    assert (c["kernel"], c["status"]) == ("c", "error")


def test_a_file_from_an_earlier_run_is_not_read_and_not_lost(folder):
    folder.write({"out.csv": "kernel,time (ms)\nold,1\n"})
    (result,) = results_of(folder, "--results", "out.csv", "--", "echo", "all fine", status=1)
    assert (result["status"], result["value"]) == ("error", None)
    assert "did not write out.csv" in result["message"]
    assert "all fine" in result["message"]
    assert "old,1" in (folder.path / "out.csv").read_text()


@pytest.mark.parametrize(
    ("keys", "fault", "words"),
    [
        ({"build": "echo no such header; false", "command": "true"}, "compile", "no such header"),
        ({"command": "seq 1000000; exit 3"}, "crash", "999999\n1000000"),
        ({"command": "kill -SEGV $$"}, "crash", "SIGSEGV"),
        ({"command": "no-such-command"}, "crash", "not found"),
        ({"command": "echo waiting; sleep 60", "timeout_s": 0.5}, "timeout", "waiting"),
        ({"command": "yes", "timeout_s": 0.5}, "timeout", "still running"),
        ({"command": "echo words > out.csv", "results": "out.csv"}, "exception", "known format"),
        ({"command": "echo >> n; test $(wc -l < n) -lt 3"}, "crash", "exited with 1"),
    ],
)
def test_a_failure_is_an_error_with_the_end_of_the_output(folder, keys, fault, words):
    folder.write({"kernelwatch.toml": program(**keys) + program(name="next", command="true")})
    failed, after = results_of(folder, status=1)
    assert (failed["status"], failed["value"], failed["fault"]) == ("error", None, fault)
    assert words in failed["message"]
    assert after["value"]


DAEMON = "setsid sh -c 'sleep 300 & echo $! > pid; wait' & while ! test -s pid; do sleep 0.01; done"


@pytest.mark.parametrize(("ending", "status"), [("true", 0), ("sleep 60", 1)])
def test_nothing_that_it_started_outlives_it(folder, ending, status):
    results_of(folder, "--repeats", 1, "--timeout", 2, "--", f"{DAEMON}; {ending}", status=status)
    assert not is_running(int((folder.path / "pid").read_text()))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_kernelwatch_either(tmp_path, how):
    command = [*KERNELWATCH, "run", "--cpu", "--", f"{DAEMON}; sleep 60"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        pid = tmp_path / "pid"
        daemon = int(wait_until(lambda: pid.exists() and pid.read_text()))
        process.send_signal(how)
    wait_until(lambda: not is_running(daemon), "the daemon to be killed", 20)


def test_a_shapes_value_stays_one_word(folder):
    manifest = program(command="printf %s {word} > seen", repeats=1)
    folder.write({"kernelwatch.toml": manifest + 'shapes = [{word = "a b; touch made"}]'})
    results_of(folder)
    assert (folder.path / "seen").read_text() == "a b; touch made"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--"], "give a command"),
        (["--range", "step"], "need a command"),
        (["--repeats", "0", "--", "true"], "--repeats"),
        (["gemv", "--", "true"], "takes no target"),
    ],
)
def test_a_mistake_on_the_command_line_is_named(folder, arguments, words):
    assert words in folder.kernelwatch("run", "--cpu", *arguments, status=2).err


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        (program(command=" "), "program[0].command: is empty"),
        (program(comand="true"), "did you mean 'command'"),
        (program(command="true") * 2, "program[1].name"),
        (program(command="true", files=["data/*"]), "names no file"),
        (program(command="true", files=["../x"]), "outside"),
        (program(command="true") + "read = {units = 'ms'}", "did you mean 'unit'"),
        (program(command="echo {n}") + "shapes = [{n = 1}, {m = 2}]", "has no 'n'"),
        (program(command="true").replace("[[program]]", "[program]"), "two brackets"),
    ],
)
def test_a_mistake_in_the_manifest_is_named(folder, manifest, words):
    folder.write({"kernelwatch.toml": manifest})
    assert words in folder.kernelwatch("check", status=2).err
