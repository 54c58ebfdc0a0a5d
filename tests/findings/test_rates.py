import pytest

from kernelwatch.findings.rates import rates_of
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.evidence import Conditions, Counts
from kernelwatch_worker.ceilings.cache import ceilings_of
from kernelwatch_worker.ceilings.measure import disturbance
from kernelwatch_worker.devices.discovery import cpu_device
from kernelwatch_worker.measuring.host import Host
from tests.support.measuring import measured
from tests.support.runs import get, post, result

CEILINGS = Ceilings(
    read_gb_per_s=100,
    copy_gb_per_s=80,
    peak_gflops={"f32": 1000, "f64": 500},
    tensor_peak_gflops={"f16": 8000, "f64": 800},
)


@pytest.mark.parametrize(
    ("counts", "bound", "share"),
    [
        ({"bytes": 50e9, "flops": 100e9, "precision": "f32"}, "memory", 0.5),
        ({"bytes": 40e9, "written_bytes": 20e9, "flops": 0}, "memory", 0.5),
        ({"bytes": 1e9, "flops": 400e9, "precision": "f32"}, "compute", 0.4),
        ({"bytes": 1e9, "flops": 400e9, "precision": "f64"}, "compute", 0.5),
        ({"bytes": 1e9, "flops": 400e9, "precision": "f16"}, "compute", 0.05),
        ({"bytes": 1e9, "flops": 400e9, "precision": "tf32"}, "compute", 0.4),
        ({"flops": 400e9, "precision": "e4m3"}, "compute", 0.05),
        ({"flops": 400e9, "precision": "i32"}, None, None),
    ],
)
def test_a_result_is_held_to_the_limit_that_binds_it(counts, bound, share):
    rates = rates_of(Counts(**counts), 1.0, CEILINGS)
    assert (rates.bound, rates.share) == (bound, pytest.approx(share))


def test_a_posted_result_gets_its_share_of_the_testbeds_ceilings(server):
    post(server, 1.0, ceilings=CEILINGS.model_dump())
    run = post(server, result(1.0, counts={"bytes": 25e9, "flops": 50e9, "precision": "f32"}))
    rates = get(server, f"/runs/{run['id']}/results")["items"][0]["rates"]
    assert (rates["intensity"], rates["bound"], rates["share"]) == (2, "memory", 0.25)


def test_ceilings_are_measured_again_only_when_the_environment_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    log = []

    def under(**environment):
        return ceilings_of(Host(cpu_device(), on_log=log.append), environment)

    first = under(blas="1", host="a")
    assert min(first.read_gb_per_s, first.copy_gb_per_s, first.peak_gflops["f32"]) > 0
    assert (under(blas="1", host="b"), len(log)) == (first, 1)
    assert under(blas="2", host="a") != first


def test_ceilings_from_a_disturbed_moment_are_known_as_such():
    calm, capped = Conditions(other_processes=0), Conditions(throttle_reasons=["power_cap"])
    assert disturbance(calm, calm) is None
    assert disturbance(calm, capped) is None
    assert "power_cap" in disturbance(capped, calm)
    assert "thermal" in disturbance(calm, Conditions(throttle_reasons=["thermal"]))
    assert "another process" in disturbance(calm, Conditions(other_processes=1))


def test_a_run_on_the_cpu_explains_itself_and_says_what_it_could_not_check():
    run = measured("gemm", "--shape", "m=96,n=96,k=96", "--kernel", "tuned", "--cpu", "--diagnose")
    assert run.ceilings.peak_gflops["f32"]
    for each in run.results:
        assert each.rates.gflops == pytest.approx(2 * 96**3 / each.value / 1e9)
        assert each.rates.share > 0
        assert each.findings[-1].kind == "not_checked"
