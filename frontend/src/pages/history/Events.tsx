import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { useMay } from "../../api/session";
import type { Line } from "../../charts/historyOptions";
import { Action } from "../../ui/Action";
import { Badge } from "../../ui/Badge";
import { Commit } from "../../ui/Commit";
import { LineName } from "../../ui/Kernel";
import { Panel } from "../../ui/Panel";
import { Table } from "../../ui/Table";
import { useSearch } from "../../ui/useSearch";
import { eventsOf, type HistoryEvent, MARKERS, remarksOf } from "./scene";

const TONES = { worse: "bad", better: "good", change: "plain", marker: "plain" } as const;

function EventAction({ event: { regressionId, noteId } }: { event: HistoryEvent }) {
  const mayEdit = useMay("submit");
  if (regressionId)
    return (
      <Link className="nowrap" href={`/regressions/${regressionId}`}>
        Regression {regressionId}
      </Link>
    );
  return (
    noteId &&
    mayEdit && (
      <Action
        className="quiet"
        ask="Delete this note?"
        send={() =>
          reply(api.DELETE("/notes/{note_id}", { params: { path: { note_id: noteId } } }))
        }
      >
        Delete
      </Action>
    )
  );
}

/** The chart's changes and markers in words. Source changes come with most commits, and are left out. */
export function Events({
  history,
  changes,
}: {
  history: Schemas["History"];
  changes?: Schemas["SeriesChanges"];
}) {
  const search = useSearch();
  const indexOf = new Map(history.result_ids.map((id, index) => [id, index]));
  const rows = eventsOf(history, changes)
    .filter(
      ({ label, resultId, noteId }) =>
        label !== MARKERS.source && (noteId || indexOf.has(resultId)),
    )
    .map((event) => ({ ...event, index: indexOf.get(event.resultId) ?? history.total }))
    .sort((a, b) => b.index - a.index);
  const place = ({ index, resultId }: (typeof rows)[number]) => {
    const sha = history.commits[index];
    return (
      indexOf.has(resultId) && (
        <button type="button" className="link" onClick={() => search.set({ point: resultId })}>
          {sha ? (
            <Commit sha={sha} subject={history.subjects?.[index]} />
          ) : (
            `run ${history.run_ids[index]}`
          )}
        </button>
      )
    );
  };
  return (
    rows.length > 0 && (
      <Panel title="What changed" note="Newest first." flush>
        <Table
          label="Changes and notes"
          className="chart-table"
          rows={rows}
          gradual
          columns={[
            {
              title: "What",
              className: "prose",
              cell: (row) => (
                <>
                  <Badge tone={TONES[row.kind]}>
                    {row.kind === "marker" ? row.label : "change"}
                  </Badge>{" "}
                  {row.description} <EventAction event={row} />
                </>
              ),
            },
            { title: "At", className: "name", cell: place },
          ]}
        />
      </Panel>
    )
  );
}

/** What has been said of the other lines' points. A remark on a baseline bears on this series too. */
export function OverlayRemarks({
  lines,
  histories,
}: {
  lines: Line[];
  histories: (Schemas["History"] | undefined)[];
}) {
  const search = useSearch();
  const rows = lines.flatMap((line) => {
    const history = histories[line.index - 1];
    return history ? remarksOf(history).map((remark) => ({ line, ...remark })) : [];
  });
  return (
    rows.length > 0 && (
      <Panel title="On the other lines" flush>
        <Table
          label="Notes and exclusions of the other lines"
          className="chart-table"
          rows={rows}
          gradual
          columns={[
            { title: "Line", className: "name", cell: ({ line }) => <LineName {...line} /> },
            {
              title: "What",
              className: "prose",
              cell: ({ description, resultId }) => (
                <>
                  {description}{" "}
                  {resultId > 0 && (
                    <button
                      type="button"
                      className="link"
                      onClick={() => search.set({ point: resultId })}
                    >
                      Pin it
                    </button>
                  )}
                </>
              ),
            },
          ]}
        />
      </Panel>
    )
  );
}
