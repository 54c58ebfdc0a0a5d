import type { ComponentProps, ReactNode } from "react";
import { Loaded } from "./Loaded";
import { More } from "./More";
import { Panel } from "./Panel";
import { type Column, Table } from "./Table";

interface Props<Row> {
  title: string;
  query: ComponentProps<typeof Loaded<Row[]>>["query"] & ComponentProps<typeof More>["query"];
  columns: Column<Row>[];
  empty: ReactNode;
}

/** A list route as a table in a panel. */
export function PagedTable<Row>({ title, query, columns, empty }: Props<Row>) {
  return (
    <>
      <Panel title={title} flush>
        <Loaded query={query}>
          {(rows) =>
            rows.length > 0 ? (
              <Table label={title} rows={rows} columns={columns} />
            ) : (
              <div className="empty">
                <p>{empty}</p>
              </div>
            )
          }
        </Loaded>
      </Panel>
      <More query={query} />
    </>
  );
}
