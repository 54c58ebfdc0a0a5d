"""Whether a later interface honours an earlier one.

An interface is a dict of contracts by name. A contract is `{"takes": ..., "gives": ...}`, and each
side is a JSON Schema with no `$ref`.
"""

from math import inf

_UPPER_LIMITS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_LOWER_LIMITS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")


def breaches(promised, today):
    """A sentence for each thing that would stop a program written against `promised`."""
    found = [f"{name} is gone" for name in promised if name not in today]
    for name in promised.keys() & today.keys():
        for side, old in promised[name].items():
            found += _in_schema(old, today[name][side], f"{name} {side}", taken=side == "takes")
    return sorted(found)


def _in_schema(old, new, place, *, taken):
    if taken and "default" in old and new.get("default") != old["default"]:
        yield f"{place} has another default"
    olds, news = _by_type(old), _by_type(new)
    # All that was taken must still be, and nothing may be given that was not.
    had, has = (olds, news) if taken else (news, olds)
    if "any" in has:
        return
    covered = has.keys() | ({"integer"} if "number" in has else set())
    if had.keys() - covered:
        yield f"{place} was {' or '.join(olds)}, and is {' or '.join(news)}"
    for kind in olds.keys() & news.keys():
        yield from _in_values(olds[kind], news[kind], place, taken=taken)
        yield from _in_parts(olds[kind], news[kind], place, taken=taken)


def _by_type(schema):
    return {each.get("type", "any"): each for each in schema.get("anyOf", [schema])}


def _choices(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _in_values(old, new, place, *, taken):
    old_choices, new_choices = _choices(old), _choices(new)
    if old_choices and new_choices:
        yield from (f"{place} has lost {each!r}" for each in old_choices if each not in new_choices)
    if old.get("format") != new.get("format"):
        yield f"{place} has another format"
    narrower = (
        (new_choices and not old_choices)
        or any(new.get(limit, inf) < old.get(limit, inf) for limit in _UPPER_LIMITS)
        or any(new.get(limit, -inf) > old.get(limit, -inf) for limit in _LOWER_LIMITS)
        or new.get("pattern") not in (None, old.get("pattern"))
        or (new.get("additionalProperties") is False and "additionalProperties" not in old)
    )
    if taken and narrower:
        yield f"{place} is narrower"


def _in_parts(old, new, place, *, taken):
    for key, part in old.get("properties", {}).items():
        if key in new.get("properties", {}):
            yield from _in_schema(part, new["properties"][key], f"{place}.{key}", taken=taken)
        else:
            yield f"{place}.{key} is gone"
    were_needed, are_needed = set(old.get("required", ())), set(new.get("required", ()))
    if taken:
        yield from (f"{place}.{key} is now required" for key in are_needed - were_needed)
    else:
        optional = (were_needed - are_needed) & new.get("properties", {}).keys()
        yield from (f"{place}.{key} may now be absent" for key in optional)
    for key in ("items", "additionalProperties"):
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            yield from _in_schema(old[key], new[key], f"{place}[]", taken=taken)
