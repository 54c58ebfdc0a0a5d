"""Which columns of a table of one's own are params, and which differ from run to run.

A fact of the run that is taken for a param starts a new series every time, so that nothing is ever
compared. A param that is taken for a fact pools different cases. Where a heading could be either,
the rows are asked about rather than pooled.
"""

import re

from kernelwatch.formats.columns import NOTES, Column, words_of
from kernelwatch.formats.mapping.cells import Cells
from kernelwatch.formats.mapping.uses import DETAIL, FACT, PARAM, Doubt, Use
from kernelwatch.formats.mapping.verdicts import status_word, truth_of, verdict
from kernelwatch.wire.mappings import ColumnRole

A_MOMENT = r"\d{4}[-/.]?\d\d[-/.]?\d\d[ T_-]\d\d[:-]?\d\d.*|\d{4}-\d\d-\d\d"
_NAMED_BY_A_MOMENT = r".*20\d\d-?\d\d-?\d\d[T_-]\d\d[:-]?\d\d.*"  # as a log's file is


def _any_of(words: str) -> re.Pattern[str]:
    """Finds one of the words, or pairs of words joined by `_`, in a heading's words."""
    return re.compile(rf"(^|_)({'|'.join(words.split())})\d*(_|$)")


_ROW_ID = re.compile(r"(run|result|series|job|slurmjob|process|row)?(id|uuid)|pid")
_INDEX = re.compile(r"#|index|unnamed:\d+")
_TUNERS_CHOICE = re.compile(r"(kernel|sol(ution)?|algo(rithm)?)(id|idx|index)")
_REPETITION = re.compile(
    r"(run|rep|repeat|repetition|trial|sample)(s|id|idx|index|no|num|number|#)?"
    r"|(iter|iteration|round|attempt)(id|idx|index|no|num|number|#)"
)
_MAY_NUMBER_REPETITIONS = re.compile(r"iter|iteration|round|attempt")
_CHECK = _any_of(
    "pass(ed|es)? correct(ness)? ok valid(ated|ation)? verif(y|ied|ication) check(ed)? "
    "match(es|ed)? allclose success(ful)? succeeded compiled accurate"
)
_FAILURE = _any_of("fail(ed|ure)? errors? oom mismatch crashed incorrect wrong timed_out exception")
_MEASURED = _any_of(
    "err(or)?s? (max|abs|rel|mean)(abs|rel)?(err|error|diff) rmse mse mae ulps? diff mismatch(es)? "
    "residual checksum speedup slowdown vs accuracy loss psnr ssim noise cv std(dev)? stdev "
    "temp_c temp_f celsius (gpu|max|min|avg|mean|mem)_temp(erature)? temperature_c throttled? "
    "occupancy util(i[sz]ation)? efficiency mfu sol hit roofline of_peak "
    "(peak|max|used|allocated|reserved)_(\\w+_)?(mem(ory)?|vram|rss|alloc\\w*|[kmg]i?b|bytes) "
    "(mem|memory|vram)_(peak|used|usage|allocated|reserved) energy joules"
)
_MEASURED_OR_SET = _any_of(
    "% pct percent(age)? share clocks? clk [mg]hz freq(uency)? temp(erature)? power watts? "
    "launch(es)? calls ncalls instances invocations samples nsamples cycles regs registers spills? "
    "(gpu|device)_mem(ory)? vram rss (cuda|hip|rocm)_runtime "
    "mean avg average median generated outliers achieved measured observed reported "
    "(sample|call|kernel)_count (n|num)_kernels"
)
_SET = _any_of(
    "sparsity density dropout fill limit cap locked target tol(erance)? threshold config bounds "
    "(?<!regs_)(?<!registers_)per_(thread|block|pixel|ray) max_(regs|registers)"
)
_SET_IF_ROUND = _any_of(
    "n?iters? n?iterations? n?reps repeats repetitions n?runs trials loops ^count$ "
    "^mem(ory)?_[kmg]i?b"
)
_TALLY = _any_of("total min count breaks removed delta per processed completed final")
_SAMPLES_OF_DATA = re.compile(r"(n|num)_?samples")
_OF_A_SIZE = {"num", "total", "per", "input", "matrix", "problem", "prompt", "array", "vector"}
_QUOTED_FIGURE = re.compile(r"(?i)=\s*-?\d+\.\d|\b(err(or)?|ok|pass(ed)?|correct)\s*=")
_RESOURCE = _any_of("smem shared blocks grid")
_REGISTERS = _any_of("regs registers")
_SIZE = _any_of(
    "[a-z] nnz rows? cols? columns size len(gth)? dims? bytes elem(ent)?s? numel params? seed "
    "version driver cuda cc sm arch threads? blocks? grid tiles? batch seq nodes edges vertices "
    "width height depth shape vocab hidden heads smem shared tokens"
)


def is_index(column: Column) -> bool:
    """It labels the rows: by their numbers, by sizes or by names."""
    return bool(_INDEX.fullmatch(column.key))


def names_status(column: Column) -> bool:
    return column.key in ("outcome", "verdict") or words_of(column.label)[-1:] == ["status"]


def outcome_use(column: Column, cells: Cells) -> Use | None:
    """For a column that says whether a row passed. Other columns of booleans are params."""
    name = "_".join(words_of(column.label))
    are_truths = bool(cells.texts) and all(truth_of(text) is not None for text in cells.texts)
    if names_status(column):
        if cells.all_match(r"\d+"):
            return Use(
                "status", doubt=Doubt("may mean success by 1 or by 0", ("correct", "failed"))
            )
        return Use("status")
    if re.fullmatch(r"(exit|return)_?code|rc", name):
        return Use("failed")
    words = [status_word(text) for text in cells.texts]
    are_words = any(word in ("ok", "incorrect", "error") for word in words)
    role: ColumnRole = "correct" if _CHECK.search(name) else "status"
    if are_words and all(verdict(role, text) for text in cells.texts):
        # `padding` may be `valid`, and `mode` may be `match`.
        is_plain = any(re.match(r"(?i)pass|fail|ok|succ|\W", text) for text in cells.texts)
        if is_plain or role == "correct" or column.key == "result":
            return Use(role)
    if _FAILURE.search(name) and (not cells.are_numbers or (are_truths and "err" not in name)):
        return Use("failed") if cells.texts else FACT
    if role == "correct" and not re.search(r"(^|_)(bounds?|use|with|enable|do|two|single)_", name):
        if are_truths:
            return Use("correct")
        if are_words or (not cells.are_numbers and re.match("correct|passed|verif", name)):
            return Use("correct")  # Its other words are refused, with their line.
    return None


def fact_use(column: Column, cells: Cells, *, follows_values: bool = False) -> Use | None:
    """For a column whose heading or cells show that it describes the run, and not the work."""
    name = "_".join(words_of(column.label))
    if cells.all_match(A_MOMENT):
        return Use("fact", may_be_date=True)
    if column.key in NOTES or _ROW_ID.fullmatch(column.key):
        return FACT
    if _TUNERS_CHOICE.fullmatch(column.key):
        return DETAIL
    counts_up = sorted(cells.numbers)[:2] in ([0, 1], [1, 2]) and cells.all_match(r"\d+")
    if is_index(column):
        if not cells.are_numbers:
            return DETAIL
        return FACT if counts_up else Use("fact", may_be_param="always")
    if _REPETITION.fullmatch(column.key):
        if counts_up or not column.key.endswith("s"):
            return Use("fact", numbers_repetitions=True)
        if not cells.are_round:
            return FACT
    if _MAY_NUMBER_REPETITIONS.fullmatch(column.key) and counts_up:
        return Use("fact", numbers_repetitions=True)
    if cells.all_match(_NAMED_BY_A_MOMENT):
        return Use("fact", may_be_param="within a repetition")
    if _SET.search(name) or (
        _SAMPLES_OF_DATA.fullmatch(name) and cells.are_round and not follows_values
    ):
        return None
    if cells.all_match(r"[-+]?[\d.,]+ ?(%|\u00b1.*)|\d+[.,]\d+ ?[x\u00d7]"):
        return FACT if _MEASURED.search(name) else Use("fact", may_be_param="within a repetition")
    if cells.texts and not cells.are_numbers and not name.startswith("thrott"):
        return None
    if _MEASURED.search(name):
        return FACT
    # A harness that picks its own count of repeats leaves odd numbers, and a person round ones.
    picked = _SET_IF_ROUND.search(name) and (not cells.are_round or column.key == "count")
    if picked or _MEASURED_OR_SET.search(name) or _REPETITION.fullmatch(column.key):
        return Use("fact", may_be_param="within a repetition")
    return None


def launch_facts(results: list[Column]) -> list[Column]:
    """Of the columns after the values: beside registers, these say how a kernel was launched."""
    names = {column: "_".join(words_of(column.label)) for column in results}
    has_registers = any(map(_REGISTERS.search, names.values()))
    return [column for column, name in names.items() if has_registers and _RESOURCE.search(name)]


def remaining_use(column: Column, cells: Cells, *, follows_values: bool) -> Use:
    """For a column that no word of its heading explains."""
    if cells.has_fractions:
        return Use("fact", may_be_param="always")
    name = "_".join(words_of(column.label))
    may_be_measured = not cells.are_round or _TALLY.search(name)
    # `input_size` is a size, and `compressed_size` an outcome.
    is_a_size = all(_SIZE.search(word) or word in _OF_A_SIZE for word in words_of(column.label))
    is_odd_number = cells.are_numbers and may_be_measured and not is_a_size
    quotes_figures = any(_QUOTED_FIGURE.search(text) for text in cells.texts)
    if follows_values and (is_odd_number or quotes_figures):
        reason = "stands among the results, and may be a param or a measurement"
        return Use("param", doubt=Doubt(reason, ("param", "fact")))
    is_of_a_size = _SIZE.search(name) or "parameter" in name
    if name.endswith("_count") and not (cells.are_round or is_of_a_size):
        return Use("param", doubt=Doubt("may be a size or a measured count", ("param", "fact")))
    return PARAM
