"""The rules that need no server. Nothing here connects to, or looks up, any address."""

import socket
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.alerts.addresses import RefusedAddressError, is_refused, resolve
from kernelwatch_app.alerts.apprise_sender import hosts_of, without_mentions
from kernelwatch_app.alerts.channels import ChannelRequest, check_destination
from kernelwatch_app.alerts.retries import GIVE_UP_AFTER, asked_wait, back_off
from kernelwatch_app.detection.verdict import Measured, Suspicion, verdict_of
from kernelwatch_app.schedules.cron import next_firing

NOW = datetime(2026, 3, 28, 12, tzinfo=UTC)
seeded = settings(derandomize=True, deadline=None, max_examples=60)


@pytest.mark.parametrize(
    "host",
    [
        "169.254.1.2",
        "169.254.1.2.",
        "2851995906",
        "0xa9fe0102",
        "0251.0376.1.2",
        "169.254.258",
        "fe80::1%eth0",
        "[FE80::1]",
        "::ffff:169.254.1.2",
        "64:ff9b::a9fe:102",
        "2002:a9fe:102::",
    ],
)
def test_a_link_local_address_is_refused_in_every_spelling(host):
    assert is_refused(host)


@pytest.mark.parametrize("host", ["127.0.0.1", "10.0.0.8", "::1", "169.255.0.1", "example.com", ""])
def test_other_hosts_are_allowed(host):
    assert not is_refused(host)


@pytest.mark.parametrize(
    "url",
    [
        "http://169.254.1.2/hook",
        "HTTPS://user@[fe80::1]:8443/",
        "json://169.254.1.2/hook",
        "mailto://me:pw@example.com?smtp=169.254.1.2",
    ],
)
def test_a_channel_may_not_name_a_link_local_address(url):
    with pytest.raises(InvalidInputError, match="link-local"):
        check_destination(ChannelRequest(name="a", url=url))


@pytest.mark.parametrize("url", ["http://[secret", "https://example.com secret", "http:///hook"])
def test_a_mistyped_url_is_refused_and_not_shown_as_a_host(url):
    with pytest.raises(InvalidInputError, match="not a valid URL"):
        check_destination(ChannelRequest(name="a", url=url))


def test_a_name_is_refused_if_any_of_its_addresses_is(monkeypatch):
    answers = [(0, 0, 0, "", (address, 0)) for address in ("127.0.0.1", "169.254.1.2")]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: answers)
    with pytest.raises(RefusedAddressError):
        resolve("hook.invalid")
    del answers[1]
    assert resolve("hook.invalid") == ["127.0.0.1"]


def test_a_token_that_stands_where_a_host_would_is_not_looked_up():
    assert hosts_of("slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ") == []
    assert hosts_of(f"discord://{'1' * 18}/{'t' * 64}") == []


def test_a_commit_subject_pages_nobody():
    defused = without_mentions("ask @everyone <!channel> <@U123>")
    assert not any(mention in defused for mention in ("@everyone", "<!", "<@"))


def test_the_wait_starts_short_grows_and_is_bounded():
    waits = [back_off(attempts).total_seconds() for attempts in range(1, 5000)]
    assert waits == sorted(waits)
    assert (waits[0], waits[1], waits[-1]) == (2, 4, 1800)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("120", 120), ("Sat, 28 Mar 2026 12:05:00 GMT", 300), ("-5", 0), ("soon", 0), (None, 0)],
)
def test_retry_after_is_read_as_seconds_or_a_date(header, seconds):
    assert asked_wait(header, NOW) == timedelta(seconds=seconds)


@seeded
@given(st.text() | st.integers().map(str))
def test_no_retry_after_outlasts_a_delivery(header):
    assert timedelta(0) <= asked_wait(header, NOW) < GIVE_UP_AFTER


@pytest.mark.parametrize(
    ("seen", "base", "head", "same_source", "verdict"),
    [
        (1.03, 1.0, 1.03, False, "code"),
        (1.5, 1.0, 1.03, False, "code"),
        (1.3, 1.1, 1.3, False, "code"),
        (1.03, 1.03, 1.031, False, "environment"),
        (1.03, 1.0, 1.004, False, "noise"),
        (1.03, 1.0, 1.03, True, "noise"),
        (1.03, 1.03, 1.0, False, "noise"),
    ],
)
def test_the_verdict_follows_which_sources_are_slow(seen, base, head, same_source, verdict):
    suspicion = Suspicion(level=1.0, value=seen, noise=0.002, least_effect=0.015)
    assert verdict_of(suspicion, Measured(base), Measured(head), same_source=same_source) == verdict
    # The same, for a figure of which less is worse.
    mirrored = replace(suspicion, value=2 * suspicion.level - suspicion.value)
    pair = (Measured(2 * suspicion.level - each) for each in (base, head))
    assert verdict_of(mirrored, *pair, same_source=same_source) == verdict


def test_a_difference_that_the_samples_cannot_resolve_is_not_blamed_on_code():
    wide = [0.8, 0.9, 1.0, 1.1, 1.2]
    suspicion = Suspicion(level=1.0, value=1.03, noise=0.002, least_effect=0.015)
    pair = Measured(1.0, wide), Measured(1.03, wide)
    assert verdict_of(suspicion, *pair, same_source=False) == "noise"


def test_a_cron_line_keeps_its_local_hour_when_the_clocks_change():
    first = next_firing("30 3 * * *", "Europe/Berlin", NOW - timedelta(days=1))
    second = next_firing("30 3 * * *", "Europe/Berlin", first)
    assert (first.hour, second.hour) == (2, 1)
    assert next_firing("@daily", "UTC", NOW) == datetime(2026, 3, 29, tzinfo=UTC)


@seeded
@given(
    st.lists(st.text("0123*/,-L#W", min_size=1, max_size=4), min_size=4, max_size=6), st.booleans()
)
def test_any_cron_line_fires_later_or_is_refused_by_name(fields, berlin):
    try:
        outcome = next_firing(" ".join(fields), "Europe/Berlin" if berlin else "UTC", NOW) > NOW
    except InvalidInputError as error:
        outcome = error.field == "cron"
    assert outcome
