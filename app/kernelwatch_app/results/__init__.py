"""Runs, their results, and the series that results form."""

from kernelwatch_app.results.branch_moves import end_of_history, place_arrivals
from kernelwatch_app.results.branches import histories_edited, key_of_branch, set_main_branch
from kernelwatch_app.results.detection_queue import DETECTION_TOPIC, queue_for_detection
from kernelwatch_app.results.edits.merging import MergedSeries, list_merged, merge_into, undo_merge
from kernelwatch_app.results.edits.notes import add_note, delete_note
from kernelwatch_app.results.edits.removal import (
    PURGE,
    delete_series,
    forget_unused_commit,
    set_excluded,
)
from kernelwatch_app.results.edits.renaming import edit_series, rename_kernel
from kernelwatch_app.results.edits.requests import (
    ExclusionRequest,
    KernelRename,
    MergeRequest,
    NoteRequest,
    ProjectEdit,
    SeriesEdit,
)
from kernelwatch_app.results.environments import read_environments
from kernelwatch_app.results.evidence import read_evidence, read_samples
from kernelwatch_app.results.history.breakdowns import StackedHistory, stacked_history
from kernelwatch_app.results.history.csv_export import history_csv
from kernelwatch_app.results.history.facets import list_facets
from kernelwatch_app.results.history.ladder import Ladder, LadderQuery, read_ladder
from kernelwatch_app.results.history.neighbours import neighbour_of, neighbours
from kernelwatch_app.results.history.points import HistoryView, read_history
from kernelwatch_app.results.history.recent import recent_points
from kernelwatch_app.results.history.replies import (
    Facets,
    Renamed,
    ResultDetail,
    SeriesPage,
    Source,
)
from kernelwatch_app.results.history.results import results_page, results_where
from kernelwatch_app.results.history.runs import (
    RunFilter,
    describe_run,
    list_runs,
    runs_of,
    stored_run,
)
from kernelwatch_app.results.history.search import SeriesFilter, matching_words, search_series
from kernelwatch_app.results.history.summaries import summarize_one
from kernelwatch_app.results.ingest.commit_order import place_line
from kernelwatch_app.results.ingest.run import ingest_run
from kernelwatch_app.results.ingest.series_matching import series_ids_of
from kernelwatch_app.results.ingest.times import FRESH_FOR, require_plausible_time
from kernelwatch_app.results.lookup import (
    follow_series,
    get_result,
    get_run,
    get_series,
    lock_result,
    lock_series,
    measured_as,
)
from kernelwatch_app.results.sources import read_source, read_sources, store_sources
from kernelwatch_app.results.tables import (
    MAIN_KEY,
    DetectionQueueRow,
    EnvironmentRow,
    EvidenceRow,
    ResultRow,
    RunRow,
    SamplesRow,
    SeriesRow,
)
from kernelwatch_app.results.trends.levels import PAST_LEVEL
from kernelwatch_app.results.trends.reading import Trends, read_trends, trend_versions
from kernelwatch_app.results.trends.tails import TAIL_POINT, TAIL_POINTS, read_tails
from kernelwatch_app.results.trends.upkeep import TRENDS
