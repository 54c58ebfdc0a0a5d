"""What people believe of each series, the regressions that follow, and who is told."""

from kernelwatch_app.regressions.announcing import announce_bisection
from kernelwatch_app.regressions.backlog import Backlog, read_backlog
from kernelwatch_app.regressions.cleanup import delete_runs
from kernelwatch_app.regressions.describing import describe_regressions
from kernelwatch_app.regressions.holding import Lead, changes_elsewhere, find_lead
from kernelwatch_app.regressions.passes import DETECTION
from kernelwatch_app.regressions.queries import (
    RegressionFilter,
    find_regression,
    list_regressions,
    regression_detail,
    series_changes,
)
from kernelwatch_app.regressions.regrouping import (
    RegressionMerge,
    Split,
    merge_regression,
    split_regression,
)
from kernelwatch_app.regressions.replies import (
    ACTIVE,
    Regression,
    RegressionDetail,
    SeriesChanges,
    SilentSeries,
)
from kernelwatch_app.regressions.rules import Rule, RuleRequest, delete_rule, list_rules, save_rule
from kernelwatch_app.regressions.silence import (
    list_silent_series,
    silent_series_ids,
    stop_expecting,
    unexpected_series_ids,
)
from kernelwatch_app.regressions.tables import ChangeRow, RegressionRow
from kernelwatch_app.regressions.triage import BulkTriage, Triage, apply_triage
