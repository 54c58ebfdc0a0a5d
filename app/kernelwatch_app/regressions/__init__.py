"""Changes in series, confirmed by measuring again and grouped into regressions."""

from kernelwatch_app.regressions.backlog import Backlog, read_backlog
from kernelwatch_app.regressions.cleanup import delete_run
from kernelwatch_app.regressions.describing import describe_regressions
from kernelwatch_app.regressions.detection import DETECTION
from kernelwatch_app.regressions.noise import read_margins
from kernelwatch_app.regressions.queries import (
    RegressionFilter,
    find_regression,
    list_regressions,
    regression_detail,
    series_changes,
)
from kernelwatch_app.regressions.replies import Regression, RegressionDetail, SeriesChanges
from kernelwatch_app.regressions.rules import Rule, RuleRequest, find_rule, list_rules, save_rule
from kernelwatch_app.regressions.tables import RegressionRow
from kernelwatch_app.regressions.triage import BulkTriage, Triage, apply_triage
