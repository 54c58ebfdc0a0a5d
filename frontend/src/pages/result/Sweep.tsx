import type { Schemas } from "../../api/client";
import { describeParams } from "../../format/params";
import { quantity } from "../../format/quantity";
import { Badge } from "../../ui/Badge";
import { Panel } from "../../ui/Panel";
import { Table } from "../../ui/Table";

type Result = Schemas["ResultDetail"];

export function Sweep({ result: { build } }: { result: Result }) {
  if (!build?.sweep.length) return null;
  const isBest = (values: Result["params"]) =>
    Object.entries(values).every(([name, value]) => build.tuning[name] === value);
  return (
    <Panel title="Sweep" note="The series tracks the best." flush>
      <Table
        label="Sweep"
        className="chart-table"
        rows={build.sweep}
        columns={[
          {
            title: "Values",
            cell: ({ values }) => (
              <>
                {describeParams(values)} {isBest(values) && <Badge tone="good">best</Badge>}
              </>
            ),
          },
          { title: "Time", className: "number", cell: ({ value_s }) => quantity(value_s) },
          { title: "Remark", className: "prose", cell: ({ message }) => message },
        ]}
      />
    </Panel>
  );
}
