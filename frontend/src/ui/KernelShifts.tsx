import type { Schemas } from "../api/client";
import { quantity, signedPercent } from "../format/quantity";
import { Kernel } from "./Kernel";
import { Panel } from "./Panel";
import { Table } from "./Table";

type Shift = Schemas["KernelShift"];

function cost({ before_s, after_s }: Shift): string {
  const seconds = (after_s ?? 0) - (before_s ?? 0);
  return (seconds > 0 ? "+" : "−") + quantity(Math.abs(seconds));
}

function how({ before_s, after_s, before_count, after_count }: Shift): string {
  if (before_s === null) return "new";
  if (after_s === null) return "gone";
  if (before_count !== after_count || before_s === 0)
    return `${quantity(before_count, "count")} to ${quantity(after_count, "count")} launches`;
  return signedPercent(after_s / before_s - 1);
}

/** The kernels of a program that came, went or changed. */
export function KernelShifts({ shifts }: { shifts: Shift[] }) {
  return (
    shifts.length > 0 && (
      <Panel title="Where the time went" note="All launches of each kernel, by what it cost." flush>
        <Table
          label="Kernels that changed"
          rows={shifts}
          columns={[
            { title: "Kernel", className: "name", cell: ({ name }) => <Kernel name={name} /> },
            { title: "Before", className: "number", cell: ({ before_s }) => quantity(before_s) },
            { title: "After", className: "number", cell: ({ after_s }) => quantity(after_s) },
            { title: "Cost", className: "number", cell: (shift) => <strong>{cost(shift)}</strong> },
            { title: "Change", className: "number", cell: how },
          ]}
        />
      </Panel>
    )
  );
}
