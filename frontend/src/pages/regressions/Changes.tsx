import type { Schemas } from "../../api/client";
import { dotted } from "../../format/names";
import { briefParams } from "../../format/params";
import { counted } from "../../format/quantity";
import { Badge } from "../../ui/Badge";
import { KernelCell } from "../../ui/Kernel";
import { Panel } from "../../ui/Panel";
import { Table } from "../../ui/Table";
import { beforeAndAfter, ChangeSize } from "./RegressionLine";

type Detail = Schemas["RegressionDetail"];

export function Changes({ regression }: { regression: Detail }) {
  return (
    <Panel title={counted(regression.change_count, "change")} note="The gravest first." flush>
      <Table
        label="Changes"
        className="chart-table"
        rows={regression.changes}
        gradual
        columns={[
          {
            title: "Kernel",
            className: "name",
            cell: ({ series, after_result_id }) => (
              <KernelCell
                name={series.kernel}
                href={`/series/${series.id}?point=${after_result_id}`}
                about={dotted(
                  series.operation,
                  briefParams(series.params),
                  series.metric !== "time" && series.metric,
                )}
              />
            ),
          },
          {
            title: "Change",
            className: "number",
            cell: (change) => <ChangeSize change={change} />,
          },
          { title: "Before and after", className: "number", cell: beforeAndAfter },
          { title: "Testbed", className: "name wide-only", cell: ({ series }) => series.testbed },
          {
            title: "Now",
            cell: ({ state, muted }) => (
              <Badge tone={state === "recovered" ? "good" : "plain"}>
                {muted && state === "standing" ? "muted" : state}
              </Badge>
            ),
          },
        ]}
      />
    </Panel>
  );
}
