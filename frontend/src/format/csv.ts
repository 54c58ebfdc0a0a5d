export type Cell = string | number | boolean | null | undefined;

// The pattern of kernelwatch/formula_guard.py. An apostrophe before such text keeps it text.
const FORMULA_START = /^[-=+@'\s\uff1d\uff0b\uff0d\uff20]/;

function field(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const inert = FORMULA_START.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export function toCsv(rows: Cell[][]): string {
  return rows.map((row) => `${row.map(field).join(",")}\r\n`).join("");
}
