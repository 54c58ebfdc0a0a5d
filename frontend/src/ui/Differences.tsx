import { MISSING } from "../format/quantity";
import { Table } from "./Table";

type Value = string | number | boolean | null;

export interface Difference {
  name: string;
  before: Value;
  after: Value;
}

export function Differences({ label, rows }: { label: string; rows: Difference[] }) {
  return (
    <Table
      label={label}
      rows={rows}
      columns={[
        { title: "What", className: "name", cell: (row) => row.name },
        { title: "Before", className: "value", cell: (row) => String(row.before ?? MISSING) },
        {
          title: "After",
          className: "value",
          cell: (row) => <strong>{String(row.after ?? MISSING)}</strong>,
        },
      ]}
    />
  );
}
