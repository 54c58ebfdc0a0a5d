from sqlalchemy import BigInteger, String
from sqlmodel import Field, SQLModel, col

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
    # See `Levels`.
    first_s: float | None = None
    settled_s: float | None = None
    level: float | None = None
    margin: float
    odd_s: float | None = None
    odd: float | None = None
    past: bytes
    points: bytes


class TrendQueueRow(NumberedRow, table=True):
    """A run that the trends have yet to take in, or a series whose history was edited.

    One row has neither. It is replaced whenever trends are stored, so its id is their version.
    """

    __tablename__ = "trend_queue"

    run_id: int | None = Field(default=None, sa_type=BigInteger)
    series_id: int | None = Field(default=None, sa_type=BigInteger, index=True)


IS_VERSION = col(TrendQueueRow.run_id).is_(None) & col(TrendQueueRow.series_id).is_(None)
