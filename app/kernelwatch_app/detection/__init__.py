"""Where a series is now: its levels and failures, and what measuring again says of them.

Nothing here tells anybody anything. `regressions` holds the answers against what people believe.
"""

from kernelwatch_app.detection.cadence import expected_by
from kernelwatch_app.detection.cards import Factors, learn_factors, without_factors
from kernelwatch_app.detection.confirmation import (
    confirmations_need_attention,
    request_confirmations,
    settle_confirmations,
)
from kernelwatch_app.detection.failures import Failure, find_failures
from kernelwatch_app.detection.levels import LASTING_POINTS, Level, Trend
from kernelwatch_app.detection.onsets import Cause, Onset, narrowed_step
from kernelwatch_app.detection.points import Point, index_at
from kernelwatch_app.detection.spans import Place, Span
from kernelwatch_app.detection.suspects import Suspect, Suspects
from kernelwatch_app.detection.tables import ConfirmationRow, Outcome
from kernelwatch_app.detection.windows import CONTEXT_POINTS, Window, read_windows
