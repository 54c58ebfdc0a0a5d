"""Store what people believe of each series, and mend histories that could raise no alert."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_PREFIXES = ("refs/heads/", "refs/remotes/origin/", "remotes/origin/", "origin/")


def upgrade() -> None:
    _change_schema()
    # Whether a person or a run named it was not recorded. An unusual name is left as it is.
    op.execute(
        "UPDATE projects SET main_branch_chosen = true WHERE main_branch NOT IN ('main', 'master')"
    )
    _join_spellings_of_main()
    _bring_back_future_commits()
    _take_history_as_known()


def _change_schema() -> None:
    op.drop_table("noise")
    op.execute("ALTER TABLE regressions RENAME COLUMN reopenings TO follow_ups")
    for table, column in (
        ("projects", sa.Column("former_main_branch", sa.String())),
        ("projects", _flag("main_branch_chosen")),
        ("regressions", sa.Column("claimed_at_run_id", sa.BigInteger())),
        ("regressions", sa.Column("heard_as", sa.JSON(none_as_null=True))),
        ("regressions", sa.Column("merged_into", sa.BigInteger())),
        ("changes", _flag("gradual")),
        ("changes", _flag("muted")),
        ("changes", sa.Column("told_size", sa.Float())),
    ):
        op.add_column(table, column)
    op.create_table(
        "beliefs",
        sa.Column(
            "series_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("known", sa.Float()),
        sa.Column("since", sa.JSON(none_as_null=True)),
        sa.Column("judged_run_id", sa.BigInteger(), nullable=False),
        sa.Column("card_factors", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("measured_at", sa.DateTime(timezone=True)),
        sa.Column("overdue_at", sa.DateTime(timezone=True)),
        sa.Column("silence_announced", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["series_id"], ["series.id"], name="fk_beliefs_series_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("series_id", name="pk_beliefs"),
    )
    op.create_index("ix_beliefs_overdue_at", "beliefs", ["overdue_at"])


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _join_spellings_of_main() -> None:
    """Runs on `origin/main` and the like were a branch of their own."""
    names = ("coalesce(p.main_branch, 'main')", "coalesce(p.main_branch, 'master')")
    spellings = ", ".join(f"'{prefix}' || {name}" for prefix in _PREFIXES for name in names)
    runs = (
        "SELECT r.id FROM runs r JOIN projects p ON p.id = r.project_id"
        f" WHERE r.branch_key IN ({spellings})"
    )
    results = f"run_id IN ({runs}) AND branch_key IS NOT NULL"
    op.execute(
        "UPDATE series SET default_branch_key = ''"
        f" WHERE NOT deleted AND id IN (SELECT series_id FROM results WHERE {results})"
    )
    op.execute(f"UPDATE results SET branch_key = '' WHERE {results}")
    op.execute(f"UPDATE runs SET branch_key = '' WHERE id IN ({runs})")


def _bring_back_future_commits() -> None:
    """A commit with a wrong date passed for the newest, and took its descendants with it."""
    limit = int((datetime.now(UTC) + timedelta(days=1)).timestamp() * 1e6)
    first_start = (
        "SELECT min(s.started_us) FROM runs r JOIN results s ON s.run_id = r.id"
        " WHERE r.project_id = commits.project_id AND r.sha = commits.sha"
    )
    op.execute(f"DELETE FROM commits WHERE position > {limit} AND ({first_start}) IS NULL")
    op.execute(
        f"UPDATE commits SET time = NULL, position = ({first_start}) WHERE position > {limit}"
    )
    of_commit = (
        "SELECT position FROM commits c WHERE c.project_id = runs.project_id AND c.sha = runs.sha"
    )
    ahead = f"position > {limit} AND ({of_commit}) IS NOT NULL"
    op.execute(
        f"UPDATE results SET position = (SELECT ({of_commit}) FROM runs WHERE id = results.run_id)"
        f" WHERE run_id IN (SELECT id FROM runs WHERE {ahead})"
    )
    op.execute(f"UPDATE runs SET position = ({of_commit}) WHERE {ahead}")


def _take_history_as_known() -> None:
    """So that the upgrade sends nothing. Runs that wait to be judged may still alert."""
    newest = "SELECT coalesce(max(id), 0) FROM runs"
    judged = f"coalesce((SELECT min(run_id) - 1 FROM detection_queue), ({newest}))"
    op.execute(
        "INSERT INTO beliefs (series_id, judged_run_id, card_factors, silence_announced)"
        f" SELECT id, {judged}, '{{}}', false FROM series"
    )
    op.execute("UPDATE changes SET told_size = size WHERE worse AND NOT alert_due")
    op.execute(
        f"UPDATE regressions SET claimed_at_run_id = ({newest})"
        " WHERE state = 'fixed' AND NOT closed_itself"
    )
