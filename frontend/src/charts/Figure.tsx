import type { ReactNode } from "react";
import { type Cell, toCsv } from "../format/csv";
import { quantity } from "../format/quantity";
import { Panel } from "../ui/Panel";
import { Table } from "../ui/Table";
import { useSearch } from "../ui/useSearch";

export interface DataColumn<Row> {
  title: string;
  /** Goes to the CSV file in full. */
  value: (row: Row) => Cell;
  unit?: string;
  cell?: (row: Row) => ReactNode;
}

interface Props<Row> {
  /** Names the CSV file, and the table in the URL. */
  name: string;
  title: ReactNode;
  note?: ReactNode;
  actions?: ReactNode;
  columns: DataColumn<Row>[];
  rows: Row[];
  children: ReactNode;
}

function download<Row>(name: string, columns: DataColumn<Row>[], rows: Row[]): void {
  const titles = columns.map(({ title, unit }) => (unit ? `${title} (${unit})` : title));
  const csv = toCsv([titles, ...rows.map((row) => columns.map(({ value }) => value(row)))]);
  const link = document.createElement("a");
  // The byte order mark tells a spreadsheet that the file is UTF-8.
  link.href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  link.download = `${name}.csv`;
  link.click();
  URL.revokeObjectURL(link.href);
}

function shown(value: Cell, unit: string | undefined): string {
  return typeof value === "number" && unit !== undefined
    ? quantity(value, unit)
    : String(value ?? "");
}

/** A chart, with the same data as a table and as CSV. */
export function Figure<Row>({ name, title, note, actions, columns, rows, children }: Props<Row>) {
  const search = useSearch();
  const asTable = search.get("table") === name;
  const controls = (
    <>
      {actions}
      <button
        type="button"
        className="quiet"
        aria-pressed={asTable}
        onClick={() => search.set({ table: asTable ? null : name })}
      >
        Table
      </button>
      <button type="button" className="quiet" onClick={() => download(name, columns, rows)}>
        CSV
      </button>
    </>
  );
  return (
    <Panel title={title} note={note} actions={controls} flush={asTable}>
      {asTable ? (
        <Table
          label={`Data of ${name}`}
          className="chart-table"
          rows={rows}
          gradual
          columns={columns.map(({ title, value, unit, cell }) => ({
            title,
            className: unit === undefined ? "name" : "number",
            cell: cell ?? ((row: Row) => shown(value(row), unit)),
          }))}
        />
      ) : (
        children
      )}
    </Panel>
  );
}
