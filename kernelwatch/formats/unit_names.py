"""The units that result files use, and which way is better for each."""

import re
import unicodedata

from kernelwatch.units import seconds_per
from kernelwatch.wire.results import Direction

_PER_CALL = re.compile(r"\s*(/|per )\s*(iter(ation)?|it|op|call|run|launch|loop|step)$", re.I)
_RATE = re.compile(
    r"[\w .]{1,30}(/ ?| per )s(ec(ond)?)?|ops/([num]s|min)|[kmgtp]?(fl)?ops?|fps|[kmgt]i?bps"
    r"|(?-i:[MGT]Bs)",  # In any other case, `gbs` is more often a global batch size.
    re.I,
)
_COST = re.compile(r"(cycle|instruction)s?", re.I)
_BRACKETED = re.compile(r"(.*?)[(\[]([^()\[\]]*)[)\]]+")
_SUFFIXED = re.compile(r"(.+?)(?:[ _]in)?[ _/]+([^ _]+)")
# Things that are counted by the second, so that `tok_s` is a rate where `elapsed_s` is a time.
_COUNTED = re.compile(
    r"(.*[ _])?([kmgt]i?b|[kmgt]?(tok(en)?s?|imgs?|images|its?|iters|iterations|req(uest)?s?"
    r"|samples|frames|steps|batches|queries|seqs|sequences|items|elem(ent)?s?|rows|keys|ops"
    r"|(fl)ops?|bytes?|bits?|pix(els?)?|px|points|pts|cells|edges|rays|hashes|updates|calls"
    r"|events|words|chars|particles|voxels|msgs?|messages|inferences|pairs))[ _](s|sec)",
    re.I,
)
_LONGEST_LABEL = 300


def normalise_unit(unit: str) -> str:
    """`ns/iter` is `ns`: every time is of one call."""
    unit = unicodedata.normalize("NFKC", unit[:_LONGEST_LABEL]).strip()
    per_call = _PER_CALL.sub("", unit).rstrip(".")
    if seconds_per(per_call):
        return per_call.strip()
    return unit.upper() if re.fullmatch(r"[kmgtp]?flops", unit, re.I) else unit


def direction_of(unit: str) -> Direction | None:
    if seconds_per(normalise_unit(unit)) or _COST.fullmatch(unit):
        return "lower"
    return "higher" if _RATE.fullmatch(unit) else None


def _is_label_unit(text: str) -> bool:
    # As part of a heading, these are far more often a minimum, a height and an operation.
    return text.lower() not in ("min", "h", "op") and direction_of(text) is not None


def split_label(label: str) -> tuple[str, str | None]:
    """A heading and the known unit that ends it: `Time (ms)`, `time_ms`, not `Triton [FP16]`."""
    label = unicodedata.normalize("NFKC", label).strip()
    if len(label) > _LONGEST_LABEL:
        return label, None
    found = _BRACKETED.fullmatch(label)
    if found and direction_of(found[2].strip()):
        # Triton nests its axis label, as `Torch (Time (ms))`.
        name = found[1].rpartition("(")[0] if label.endswith("))") else found[1]
        return name.strip(), found[2].strip()
    found = _SUFFIXED.fullmatch(label)
    if found and _is_label_unit(found[2]) and not _is_rate_word(label):
        return found[1].strip(), found[2]
    return label, None


def _is_rate_word(label: str) -> bool:
    """`GB/s` and `items_per_second` end in a unit of time without being times."""
    rate = r"[^ _]+/ ?s(ec)?|ops/\w+|.*[ _]per[ _]\w+"
    return bool(re.fullmatch(rate, label, re.I) or _COUNTED.fullmatch(label))


def rate_unit_of(label: str) -> str | None:
    """The unit of a heading that is itself one, as `GFLOPS` or `items_per_second`."""
    if _COUNTED.fullmatch(label):
        label = re.sub(r"(?i)[ _](s|sec)$", r"/\1", label)
    spelled = label.replace("_", " ")
    return spelled if direction_of(spelled) == "higher" and spelled.lower() != "op" else None
