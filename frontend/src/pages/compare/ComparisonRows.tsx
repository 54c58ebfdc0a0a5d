import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { dotted } from "../../format/names";
import { briefParams } from "../../format/params";
import { MISSING, percent, quantity, signedPercent } from "../../format/quantity";
import { Badge, StateBadge, type Tone } from "../../ui/Badge";
import { KernelCell } from "../../ui/Kernel";
import { type Column, Table } from "../../ui/Table";
import { withQuery } from "../../ui/useSearch";

type Comparison = Schemas["KernelComparison"];
type Row = Schemas["ComparisonRow"];

export const TONES: Record<Row["verdict"], Tone> = {
  broken: "bad",
  slower: "bad",
  missing: "warn",
  inconclusive: "warn",
  failing: "warn",
  faster: "good",
  fixed: "good",
  new: "plain",
  same: "plain",
};

function Side({ side, unit, beside }: { side: Row["base"]; unit: string; beside?: number | null }) {
  if (!side) return MISSING;
  const shown =
    side.value === null ? <StateBadge state={side.status} /> : quantity(side.value, unit);
  return (
    <>
      {side.result_id ? (
        <Link href={withQuery(`/results/${side.result_id}`, { beside })}>{shown}</Link>
      ) : (
        shown
      )}
      {side.runs > 1 && side.value !== null && (
        <div className="muted small">median of {side.runs} runs</div>
      )}
    </>
  );
}

function historyPath(
  { head, base }: Row,
  { head_branch, base_branch }: Comparison,
): string | undefined {
  const side = head ?? base;
  return side?.series_id
    ? withQuery(`/series/${side.series_id}`, {
        branch: head ? head_branch : base_branch,
        point: side.result_id,
      })
    : undefined;
}

function columnsFor(rows: Row[], comparison: Comparison): Column<Row>[] {
  const severalTestbeds = rows.some(({ testbed }) => testbed !== rows[0]?.testbed);
  const caseOf = (row: Row) =>
    dotted(
      row.operation,
      briefParams(row.params),
      row.metric !== "time" && row.metric,
      severalTestbeds && row.testbed,
    );
  const noteOf = (row: Row) => row.note ?? row.head?.message;
  return [
    {
      title: "Kernel",
      className: "name",
      cell: (row) => (
        <KernelCell name={row.kernel} href={historyPath(row, comparison)} about={caseOf(row)} />
      ),
    },
    { title: "Verdict", cell: (row) => <Badge tone={TONES[row.verdict]}>{row.verdict}</Badge> },
    {
      title: "Change",
      className: "number",
      cell: (row) =>
        row.margin === null ? (
          MISSING
        ) : (
          <strong className={TONES[row.verdict] === "warn" ? "muted" : TONES[row.verdict]}>
            {row.change === null ? "from 0" : signedPercent(row.change)}
          </strong>
        ),
    },
    {
      title: "Noise",
      className: "number wide-only",
      cell: (row) =>
        row.margin !== null && (
          <span className="muted">
            ±{percent(row.margin)}{" "}
            {row.noise_source && <span className="small">({row.noise_source})</span>}
          </span>
        ),
    },
    { title: "Base", className: "number", cell: (row) => <Side side={row.base} unit={row.unit} /> },
    {
      title: "Head",
      className: "number",
      cell: (row) => <Side side={row.head} unit={row.unit} beside={row.base?.result_id} />,
    },
    ...(rows.some(noteOf)
      ? [
          {
            title: "Note",
            className: "name",
            cell: (row: Row) => <span title={noteOf(row) ?? ""}>{noteOf(row)}</span>,
          },
        ]
      : []),
  ];
}

export function ComparisonRows({ rows, comparison }: { rows: Row[]; comparison: Comparison }) {
  return <Table label="Compared results" rows={rows} columns={columnsFor(rows, comparison)} />;
}
