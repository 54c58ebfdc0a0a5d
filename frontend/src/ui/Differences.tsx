import type { Schemas } from "../api/client";
import { MISSING } from "../format/quantity";
import { Panel } from "./Panel";
import { Table } from "./Table";

type Difference = Schemas["RegressionDetail"]["explanation"]["moved"][number];

export function Differences({ title, rows }: { title: string; rows: Difference[] }) {
  if (rows.length === 0)
    return (
      <Panel title={title}>
        <p className="muted">Nothing recorded differs.</p>
      </Panel>
    );
  return (
    <Panel title={title} flush>
      <Table
        label={title}
        rows={rows}
        columns={[
          { title: "What", className: "value", cell: (row) => row.name },
          { title: "Before", className: "value", cell: (row) => String(row.before ?? MISSING) },
          {
            title: "After",
            className: "value",
            cell: (row) => <strong>{String(row.after ?? MISSING)}</strong>,
          },
        ]}
      />
    </Panel>
  );
}
