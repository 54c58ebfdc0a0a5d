import { api, reply, type Schemas } from "../../api/client";
import { usePages } from "../../api/pages";
import { useMay } from "../../api/session";
import { dotted } from "../../format/names";
import { briefParams } from "../../format/params";
import { Action } from "../../ui/Action";
import { KernelCell } from "../../ui/Kernel";
import { More } from "../../ui/More";
import { Panel } from "../../ui/Panel";
import { Table } from "../../ui/Table";
import { When } from "../../ui/When";
import { useScope } from "../ScopeFilters";

type Silent = Schemas["SilentSeries"];

function about(alike: Silent[]): string {
  const [{ project, series }] = alike as [Silent];
  const where =
    alike.length > 1
      ? `${alike.length} series`
      : dotted(briefParams(series.params), series.testbed);
  return dotted(project !== "default" && project, series.operation, where);
}

async function stopExpecting(alike: Silent[]): Promise<void> {
  for (const { series } of alike) {
    const params = { path: { series_id: series.id } };
    await reply(api.DELETE("/detection/silent-series/{series_id}", { params }));
  }
}

/** A kernel to a row, however many of its series have stopped. */
export function SilentSeries() {
  const { project, testbed } = useScope();
  const mayEdit = useMay("submit");
  const silent = usePages(["silent series", project], (cursor) =>
    reply(
      api.GET("/detection/silent-series", { params: { query: { project, cursor, limit: 500 } } }),
    ),
  );
  const here = (silent.data ?? []).filter(({ series }) => !testbed || series.testbed === testbed);
  const kernels = Map.groupBy(here, ({ project, series }) =>
    JSON.stringify([project, series.operation, series.kernel]),
  );
  const rows = [...kernels].map(([id, alike]) => ({ id, alike, first: alike[0] as Silent }));
  return (
    rows.length > 0 && (
      <>
        <Panel title="Gone quiet" note="They were measured regularly, and are overdue." flush>
          <Table
            label="Series that have gone quiet"
            className="chart-table"
            rows={rows}
            columns={[
              {
                title: "Kernel",
                className: "name",
                cell: ({ alike, first: { series } }) => (
                  <KernelCell
                    name={series.kernel}
                    href={`/series/${series.id}`}
                    about={about(alike)}
                  />
                ),
              },
              { title: "Last measured", cell: ({ first }) => <When time={first.measured_at} /> },
              {
                title: "Actions",
                className: "number actions",
                cell: ({ alike }) =>
                  mayEdit && (
                    <Action className="quiet" send={() => stopExpecting(alike)}>
                      Stop expecting it
                    </Action>
                  ),
              },
            ]}
          />
        </Panel>
        <More query={silent} />
      </>
    )
  );
}
