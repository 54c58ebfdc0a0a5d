import { type ReactNode, useCallback, useLayoutEffect, useRef, useState } from "react";
import { counted } from "../format/quantity";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** `number` aligns right, `name` is cut when long, `prose` wraps, `wide-only` hides on a phone. */
  className?: string;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  className?: string;
  /** For rows that arrive all at once, and may be thousands. */
  gradual?: boolean;
}

const FIRST_ROWS = 200;
const MAX_STACKED_WIDTH = 860;

/** A table that does not fit across a narrow screen lists each row's cells one below the other. */
function useStacking() {
  const box = useRef<HTMLElement>(null);
  const fit = useCallback(() => {
    const section = box.current;
    if (!section) return;
    section.toggleAttribute("data-stacked", false);
    section.toggleAttribute(
      "data-stacked",
      innerWidth <= MAX_STACKED_WIDTH && section.scrollWidth > section.clientWidth,
    );
  }, []);
  useLayoutEffect(fit);
  useLayoutEffect(() => {
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, [fit]);
  return box;
}

export function Table<Row>({ label, columns, rows, className = "", gradual }: Props<Row>) {
  const [limit, setLimit] = useState(gradual ? FIRST_ROWS : Infinity);
  return (
    <section ref={useStacking()} className={`scroll ${className}`} aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column, at) => (
              <th key={at} scope="col" className={column.className}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, limit).map((row, index) => (
            <tr key={row instanceof Object && "id" in row ? String(row.id) : index}>
              {columns.map((column, at) => (
                <td key={at} data-title={column.title} className={column.className}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > limit && (
        <div className="padded">
          <button type="button" onClick={() => setLimit(limit * 3)}>
            Show more of {counted(rows.length, "row")}
          </button>
        </div>
      )}
    </section>
  );
}
