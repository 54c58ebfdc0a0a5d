import type { Schemas } from "../api/client";
import { spelledOut } from "../format/names";
import { MISSING } from "../format/quantity";
import { Panel } from "./Panel";
import { Table } from "./Table";

type Difference = Schemas["Difference"];

interface Props {
  title: string;
  rows: Difference[];
  sides?: [before: string, after: string];
}

function written(row: Difference, side: "before" | "after"): string {
  return row[side] == null ? MISSING : row[side] + spelledOut(row.name)[1];
}

export function Differences({ title, rows, sides = ["Before", "After"] }: Props) {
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
          { title: "What", className: "value", cell: (row) => spelledOut(row.name)[0] },
          { title: sides[0], className: "value", cell: (row) => written(row, "before") },
          {
            title: sides[1],
            className: "value",
            cell: (row) => <strong>{written(row, "after")}</strong>,
          },
        ]}
      />
    </Panel>
  );
}
