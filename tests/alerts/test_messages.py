"""What a message names, and who gets it."""

from datetime import UTC, datetime, timedelta

import pytest

from kernelwatch_app.regressions.families import family_name
from tests.alerts.watching import (
    CLOSED,
    OPENED,
    add_channel,
    add_rule,
    events,
    judged_together,
    on_both,
    post_history,
    regressions,
    states,
    steady,
    stepped,
)
from tests.support.receivers import HttpReceiver
from tests.support.runs import get, result

TOMORROW = (datetime.now(UTC) + timedelta(days=1)).isoformat()


def titles(app):
    return [each["title"].partition(" is ")[0] for each in regressions(app)]


def test_a_title_leaves_out_what_has_recovered_or_is_muted(app, hook):
    add_rule(app, kernel="hushed", muted_until=TOMORROW)
    sizes = {"hushed": 3, "mended": 1, "later": 0.5, "slow": 0.1}
    post_history(app, {name: stepped(6, 5, by) for name, by in sizes.items()})
    assert events(app, hook) == [OPENED]
    assert "hushed" not in hook.alerts()[0]["title"] + hook.alerts()[0]["message"]
    post_history(app, {"mended": steady(4)}, first=11)
    assert titles(app) == ["later"]
    add_rule(app, kernel="later", muted_until=TOMORROW)
    assert regressions(app)[0]["title"].startswith("slow is ")
    assert "more" not in regressions(app)[0]["title"]


def test_a_channel_hears_only_of_what_passes_its_filters(app):
    with HttpReceiver() as hook:
        hook.channel = add_channel(app, hook.url, name="edge", testbeds=["orin"], least_effect=0.1)
        with judged_together(app):
            post_history(app, {"big": stepped(6, 5, by=2)}, testbed="h100")
            post_history(app, {"mid": stepped(6, 5), "tiny": stepped(6, 5, 0.04)}, testbed="orin")
        assert events(app, hook) == [OPENED]
        app.api.delete(f"/channels/{hook.channel['id']}")
    (alert,) = hook.alerts()
    assert alert["title"].startswith("mid is ")
    assert alert["title"].endswith("on orin")
    assert [each["series"]["kernel"] for each in alert["regression"]["changes"]] == ["mid"]


def test_steps_that_add_up_to_a_channels_least_effect_reach_it(app):
    with HttpReceiver() as hook:
        hook.channel = add_channel(app, hook.url, name="large", least_effect=0.1)
        post_history(app, stepped(8, 6, 0.07))
        assert events(app, hook) == []
        post_history(app, steady(6, 1.14e-3), first=14)
        assert events(app, hook) == [OPENED]
        app.api.delete(f"/channels/{hook.channel['id']}")


def test_raising_the_least_effect_closes_nothing_and_a_fix_still_does(app, hook):
    post_history(app, stepped(6, 5))
    assert states(app) == ["open"]
    add_rule(app, least_effect=0.5)
    post_history(app, steady(3, 1.2e-3), first=11)
    assert (states(app), events(app, hook)) == (["open"], [OPENED])
    post_history(app, steady(3), first=14)
    assert (states(app), events(app, hook)) == (["fixed"], [OPENED, CLOSED])


def test_a_rule_takes_a_kernel_as_the_dashboard_writes_it_and_says_how_many_match(app):
    def of_gemv(values):
        return [result(each, operation="gemv") for each in values]

    post_history(app, of_gemv(steady(6)))
    counts = {
        pattern: add_rule(app, kernel=pattern, least_effect=0.5)["series_count"]
        for pattern in ("gemv/mine", "gemv/mien", "gemv*")
    }
    assert counts == {"gemv/mine": 1, "gemv/mien": 0, "gemv*": 0}
    post_history(app, of_gemv(steady(6, 1.2e-3)), first=6)
    assert regressions(app) == []


@pytest.mark.parametrize(
    ("kernel", "family"),
    [
        ("norm_k3", "norm"),
        ("norm_k138", "norm"),
        ("layer_norm<float, 4>", "layer_norm"),
        ("BM_copy/1024", "BM_copy"),
        ("test_mm[f16-64]", "test_mm"),
        ("k7", "k7"),
        ("<lambda>", "<lambda>"),
    ],
)
def test_a_family_is_what_kernels_names_begin_with(kernel, family):
    assert family_name(None, kernel) == family


@pytest.fixture
def two_causes(app, hook):
    """Norms are slower everywhere, and scans on one testbed."""
    norms = {f"norm_k{each}": stepped(6, 5, 0.1, seed=each) for each in range(3)}
    scans = {f"scan_{each}": stepped(6, 5, 0.5, seed=each) for each in range(2)}
    with judged_together(app):
        post_history(app, norms, testbed="h100")
        post_history(app, norms | scans, testbed="orin")
    (found,) = regressions(app)
    return found


@on_both
def test_a_message_says_each_family_and_where_it_holds(app, hook, two_causes):
    assert two_causes["title"].endswith("on orin (+7 more in scan and norm)")
    assert events(app, hook) == [OPENED]
    scan, norm = hook.alerts()[0]["message"].splitlines()[1:3]
    assert scan.startswith("scan, 2 series: +")
    assert scan.endswith("% on orin")
    assert norm.startswith("norm, 6 series: +")
    assert norm.endswith("% on h100 and orin")


@on_both
def test_a_family_that_is_split_off_closes_by_itself_and_can_be_merged_back(app, hook, two_causes):
    path = f"/regressions/{two_causes['id']}"
    for wrong in (
        {},
        {"families": ["scan", "norm"]},
        {"families": ["sort"]},
        {"change_ids": [10**9]},
    ):
        assert app.api.post(f"{path}/split", json=wrong).status_code == 422
    scans = app.api.post(f"{path}/split", json={"families": ["scan"]}).raise_for_status().json()
    assert [each["change_count"] for each in regressions(app)] == [6, 2]

    post_history(app, {f"scan_{each}": steady(3) for each in range(2)}, first=11, testbed="orin")
    assert (states(app), events(app, hook)) == (["open", "fixed"], [OPENED, CLOSED])

    assert app.api.post(f"{path}/merge", json={"into": two_causes["id"]}).status_code == 422
    app.api.post(f"{path}/merge", json={"into": scans["id"]}).raise_for_status()
    (whole,) = regressions(app)
    assert (whole["id"], whole["state"], whole["change_count"]) == (scans["id"], "open", 8)
    assert get(app, path)["id"] == scans["id"]
    for testbed in ("h100", "orin"):
        post_history(app, {f"norm_k{each}": steady(3) for each in range(3)}, 11, testbed=testbed)
    assert (states(app), events(app, hook)) == (["fixed"], [OPENED, CLOSED, CLOSED])
