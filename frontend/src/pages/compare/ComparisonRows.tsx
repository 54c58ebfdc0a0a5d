import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { dotted } from "../../format/names";
import { briefParams } from "../../format/params";
import { counted, MISSING, percent, quantity, signedPercent } from "../../format/quantity";
import { Badge, StateBadge, type Tone } from "../../ui/Badge";
import { Icon } from "../../ui/Icon";
import { KernelCell } from "../../ui/Kernel";
import { Panel } from "../../ui/Panel";
import { type Column, Table } from "../../ui/Table";
import { useSearch, withQuery } from "../../ui/useSearch";

type Row = Schemas["ComparisonRow"];

const TONES: Record<Row["verdict"], Tone> = {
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
  return side.result_id ? (
    <Link href={withQuery(`/results/${side.result_id}`, { beside })}>{shown}</Link>
  ) : (
    shown
  );
}

function historyPath({ head, base }: Row): string | undefined {
  const side = head ?? base;
  return side?.series_id
    ? withQuery(`/series/${side.series_id}`, { point: side.result_id })
    : undefined;
}

function columnsFor(rows: Row[]): Column<Row>[] {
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
      cell: (row) => <KernelCell name={row.kernel} href={historyPath(row)} about={caseOf(row)} />,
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

export function ComparisonRows({ rows }: { rows: Row[] }) {
  const search = useSearch();
  const isUnfolded = search.get("unchanged") === "shown";
  const shown = rows.filter((row) => isUnfolded || row.verdict !== "same");
  const unchanged = rows.filter((row) => row.verdict === "same").length;
  return (
    rows.length > 0 && (
      <Panel flush>
        <div className="ruled">
          {shown.length > 0 && (
            <Table label="Compared results" rows={shown} gradual columns={columnsFor(rows)} />
          )}
          {unchanged > 0 && (
            <div className="fold">
              <button
                type="button"
                className="quiet"
                aria-expanded={isUnfolded}
                onClick={() => search.set({ unchanged: isUnfolded ? null : "shown" })}
              >
                <Icon name={isUnfolded ? "down" : "right"} size={12} />{" "}
                {counted(unchanged, "unchanged row")}
              </button>
            </div>
          )}
        </div>
      </Panel>
    )
  );
}
