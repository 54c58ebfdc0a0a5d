"""What a server says of what it holds, and whether a later one says the same."""

import re

from prometheus_client.parser import text_string_to_metric_families

# Sentences for people may be reworded, and cursors and versions are opaque.
_NOT_PROMISED = {"title", "summary", "waiting_reason", "notice", "label", "failure", "warnings"}
_NOT_PROMISED |= {"next", "version"}
_LISTS = "projects testbeds series runs jobs regressions rules schedules channels deliveries tokens"
_LISTS += " repositories bisections imports import-mappings"
_OF_EACH = {
    "series": ("/history?details=true", "/changes", "/merged"),
    "runs": ("/results",),
    "jobs": ("/request",),
    "regressions": ("",),
}


def answers_of(server):
    """The reply to each path. Together they show all that was stored."""
    answers = {}

    def ask(path):
        answers[path] = server.api.get(path).raise_for_status().json()
        return answers[path]

    ask("/facets")
    for name in _LISTS.split():
        for item in ask(f"/{name}?limit=1000")["items"]:
            for rest in _OF_EACH.get(name, ()):
                ask(f"/{name}/{item['id']}{rest}")
    pages = [page for path, page in answers.items() if path.endswith("/results")]
    results = [result for page in pages for result in page["items"]]
    for result in results:
        for source_hash in (result["build"] or {}).get("files", {}).values():
            ask(f"/sources/{source_hash}")
    ask(f"/results/{results[0]['id']}")
    return answers


def metrics_of(server):
    """The kind and the labels of each of our Prometheus metrics."""
    text = server.api.get(f"{server.url}/metrics").raise_for_status().text
    return {
        family.name: {family.type: dict.fromkeys(family.samples[0].labels, "")}
        for family in text_string_to_metric_families(text)
        if re.fullmatch(r"kernelwatch_\w+(?<!_created)", family.name)
    }


def losses(frozen, today, place="", *, shape_only=False):
    """What `today` lacks of `frozen`. It may have more keys. `shape_only` lets values differ."""
    if isinstance(frozen, dict) and isinstance(today, dict):
        for key, value in frozen.items():
            if key not in today:
                yield f"{place}.{key} is gone"
            else:
                loosely = shape_only or key in _NOT_PROMISED
                yield from losses(value, today[key], f"{place}.{key}", shape_only=loosely)
    elif isinstance(frozen, list) and isinstance(today, list):
        if len(frozen) != len(today) and not shape_only:
            yield f"{place} had {len(frozen)} items, and has {len(today)}"
        for index, pair in enumerate(zip(frozen, today, strict=False)):
            yield from losses(*pair, f"{place}[{index}]", shape_only=shape_only)
    elif _kind(frozen) != _kind(today) or not (shape_only or _same(frozen, today)):
        yield f"{place} was {frozen!r}, and is {today!r}"


def _kind(value):
    return float if type(value) is int else type(value)


def _same(frozen, today):
    """A figure that is worked out on reading may differ in its last bits."""
    return abs(today - frozen) <= 1e-12 * abs(frozen) if type(frozen) is float else frozen == today
