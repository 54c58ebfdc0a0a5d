"""Runs, their results, and the series that results form."""

from kernelwatch_app.results.edits import (
    ExclusionRequest,
    KernelRename,
    MergeRequest,
    NoteRequest,
    ProjectEdit,
    SeriesEdit,
)
from kernelwatch_app.results.environments import read_environments
from kernelwatch_app.results.evidence import read_evidence, read_samples
from kernelwatch_app.results.facets import list_facets
from kernelwatch_app.results.history import HistoryView, read_history
from kernelwatch_app.results.history_csv import history_csv
from kernelwatch_app.results.ingest import ingest_run, require_plausible_time
from kernelwatch_app.results.lines import histories_edited, line_of_branch, set_main_branch
from kernelwatch_app.results.lookup import get_result, get_run, get_series, lock_series
from kernelwatch_app.results.markers import Facts, differences
from kernelwatch_app.results.marks import MARKS_TOPIC, mark_changed
from kernelwatch_app.results.neighbours import neighbour_of, neighbours
from kernelwatch_app.results.notes import add_note, delete_note
from kernelwatch_app.results.reading import results_page, results_where
from kernelwatch_app.results.recent import recent_points
from kernelwatch_app.results.removal import PURGE, delete_series, set_excluded
from kernelwatch_app.results.renaming import edit_series, merge_into, rename_kernel
from kernelwatch_app.results.replies import Facets, Renamed, ResultDetail, SeriesPage, Source
from kernelwatch_app.results.runs import RunFilter, describe_run, list_runs, runs_of, stored_run
from kernelwatch_app.results.search import SeriesFilter, search_series
from kernelwatch_app.results.sources import read_source, read_sources, store_sources
from kernelwatch_app.results.summaries import summarize_one
from kernelwatch_app.results.tables import (
    EnvironmentRow,
    EvidenceRow,
    MarkRow,
    ResultRow,
    RunRow,
    SamplesRow,
    SeriesRow,
)
