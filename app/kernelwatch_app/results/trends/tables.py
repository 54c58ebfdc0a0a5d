from sqlalchemy import BigInteger, String
from sqlmodel import Field, SQLModel, col

from kernelwatch.wire.diagnosis import ShareCaveat
from kernelwatch.wire.results import Status
from kernelwatch_app.foundation.columns import NumberedRow, reference


class TrendRow(SQLModel, table=True):
    """All of it follows from the series' results, and can be made again."""

    __tablename__ = "trends"

    series_id: int = reference("series.id", primary_key=True)
    # The highest id among the results that it has taken in.
    through_id: int = Field(sa_type=BigInteger)
    # The newest point.
    result_id: int = Field(sa_type=BigInteger)
    position: int = Field(sa_type=BigInteger)
    started_us: int = Field(sa_type=BigInteger)
    time_s: float
    status: Status = Field(sa_type=String)
    value: float | None = None
    source_hash: str | None = None
    vs_baseline: float | None = None
    share: float | None = None
    share_caveat: ShareCaveat | None = Field(default=None, sa_type=String)
    # See `Levels`.
    first_s: float | None = None
    settled_s: float | None = None
    level: float | None = None
    margin: float
    odd_s: float | None = None
    odd: float | None = None
    past: bytes
    points: bytes
    # See `tails`. Null where it is not known.
    tail: bytes | None = None


class TrendQueueRow(NumberedRow, table=True):
    """A run that the trends have yet to take in, or a series whose history was edited.

    Or else it names a project. That row is replaced whenever the project's trends are stored,
    so its id is their version.
    """

    __tablename__ = "trend_queue"

    run_id: int | None = Field(default=None, sa_type=BigInteger)
    series_id: int | None = Field(default=None, sa_type=BigInteger, index=True)
    project_id: int | None = Field(default=None, sa_type=BigInteger)


IS_VERSION = col(TrendQueueRow.project_id).is_not(None)
