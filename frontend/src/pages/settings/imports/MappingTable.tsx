import type { Schemas } from "../../../api/client";
import { Table } from "../../../ui/Table";

type Column = Schemas["MappedColumn"];

/** By heading, what follows it in `column=`, as `fact` or `value:GB/s`. */
export type Choices = Map<string, string>;

const ROLES: Record<Column["role"], string> = {
  kernel: "Kernel",
  param: "Param",
  value: "Value",
  fact: "Fact (not kept)",
  operation: "Operation",
  params: "Several params",
  detail: "Param, where rows need it",
  unit: "Unit",
  metric: "Metric",
  direction: "Which way is better",
  status: "Status",
  correct: "Correct, yes or no",
  failed: "Failed, or its error",
  message: "Message",
  testbed: "Testbed",
  gpu: "GPU model",
  gpu_index: "GPU index",
  project: "Project",
  method: "Timing method",
  date: "Date",
  commit: "Commit",
  commit_time: "Commit time",
  branch: "Branch",
  subject: "Commit subject",
  dirty: "Uncommitted changes",
  builtin: "Built-in kernel",
  excluded: "Excluded",
};

interface Props {
  column: Column;
  choose: (heading: string, choice: string) => void;
}

function Role({ column, choose, chosen }: Props & { chosen?: string }) {
  const role = chosen?.split(":")[0] ?? (column.doubt ? "" : column.role);
  return (
    <div className="stack tight">
      <select
        aria-label={`Role of ${column.heading}`}
        aria-invalid={Boolean(column.doubt)}
        value={role}
        onChange={(event) => choose(column.heading, event.target.value)}
      >
        {column.doubt && <option value="">Choose…</option>}
        {Object.entries(ROLES).map(([name, label]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
      {column.doubt && <span className="bad small wrap">It {column.doubt}.</span>}
    </div>
  );
}

function Unit({ column, choose }: Props) {
  const unit = column.unit ?? "";
  const set = (typed: string, direction = "") =>
    choose(column.heading, `value:${typed.trim()}${direction && `:${direction}`}`);
  return (
    <div className="row">
      <input
        key={unit}
        aria-label={`Unit of ${column.heading}`}
        size={7}
        placeholder="unit"
        defaultValue={unit}
        onBlur={(event) => event.target.value.trim() !== unit && set(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
      />
      {unit && (
        <select
          key={column.direction}
          aria-label={`Which way ${column.heading} is better`}
          defaultValue={column.direction ?? ""}
          onChange={(event) => set(unit, event.target.value)}
        >
          {!column.direction && <option value="">no alerts</option>}
          <option value="lower">lower is better</option>
          <option value="higher">higher is better</option>
        </select>
      )}
    </div>
  );
}

export function MappingTable({
  columns,
  choices,
  choose,
}: {
  columns: Column[];
  choices: Choices;
  choose: Props["choose"];
}) {
  return (
    <Table
      label="How each column is read"
      rows={columns.map((column) => ({ ...column, id: column.heading }))}
      gradual
      columns={[
        { title: "Column", className: "name", cell: (column) => column.heading },
        {
          title: "First row",
          className: "name wide-only",
          cell: (column) => <span className="muted">{column.example}</span>,
        },
        {
          title: "Read as",
          cell: (column) => (
            <Role column={column} choose={choose} chosen={choices.get(column.heading)} />
          ),
        },
        {
          title: "Unit",
          cell: (column) => column.role === "value" && <Unit column={column} choose={choose} />,
        },
      ]}
    />
  );
}
