import type { Schemas } from "../../api/client";
import { dotted } from "../../format/names";
import { describeParams } from "../../format/params";
import { quantity } from "../../format/quantity";
import { LongName } from "../../ui/Kernel";
import { Panel } from "../../ui/Panel";
import { Diff } from "../../ui/Source";
import { Table } from "../../ui/Table";

export function MachineCode({ build }: { build: Schemas["Build"] }) {
  const configuration = build.sweep.length ? "" : describeParams(build.tuning);
  return (
    build.code.length > 0 && (
      <Panel title="Machine code" note={dotted(build.compiler, configuration)} flush>
        <Table
          label="Functions"
          rows={build.code}
          columns={[
            { title: "Function", className: "name", cell: ({ name }) => <LongName name={name} /> },
            { title: "Hash", cell: ({ hash }) => <code>{hash.slice(0, 8)}</code> },
            { title: "Registers", className: "number", cell: ({ registers }) => registers },
            {
              title: "Spills and stack",
              className: "number",
              cell: ({ local_bytes }) => quantity(local_bytes, "bytes"),
            },
          ]}
        />
      </Panel>
    )
  );
}

function signed(count: number): string {
  return count === 0 ? "" : `${count > 0 ? "+" : "−"}${Math.abs(count).toLocaleString("en-US")}`;
}

export function SassChanges({
  sides,
  names,
}: {
  sides: Schemas["SideBySide"];
  names: [string, string];
}) {
  const { machine_code, instructions, sass } = sides;
  if (machine_code.length === 0 && instructions.length === 0) return null;
  const changed = instructions.filter(
    ({ name, before, after }) => name === "all" || before !== after,
  );
  return (
    <>
      <Panel title="Machine code" note={machine_code.join("; ") || "It is the same."} flush>
        {instructions.length === 0 && (
          <p className="padded muted">
            There is no SASS to compare: it was not kept for both results.
          </p>
        )}
        {changed.length > 0 && (
          <Table
            label="Instruction mix"
            className="chart-table"
            rows={changed}
            columns={[
              { title: "Instructions", className: "value", cell: ({ name }) => name },
              { title: names[0], className: "number", cell: ({ before }) => before },
              { title: names[1], className: "number", cell: ({ after }) => after },
              {
                title: "Difference",
                className: "number",
                cell: ({ before, after }) => (
                  <strong>{signed((after ?? 0) - (before ?? 0))}</strong>
                ),
              },
            ]}
          />
        )}
      </Panel>
      {sass.map(({ path, diff }, at) => (
        <Diff key={at} path={`SASS of ${path}`} diff={diff} />
      ))}
    </>
  );
}
