import pytest

from tests.faults.scenario import run_scenario


@pytest.mark.timeout(600)
def test_no_job_is_lost_and_nothing_is_doubled_while_every_part_is_killed_and_frozen(tmp_path):
    figures = run_scenario(tmp_path, seed=1, projects=3, rounds=1, gap_s=1.2)
    assert (figures["jobs"], figures["faults"], figures["alerts received"]) == (60, 10, 3)
