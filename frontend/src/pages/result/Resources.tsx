import type { Schemas } from "../../api/client";
import { bytes, percent } from "../../format/quantity";
import { Panel } from "../../ui/Panel";
import { Table } from "../../ui/Table";

type Result = Schemas["ResultDetail"];

export function Resources({ result: { launches } }: { result: Result }) {
  return (
    launches.length > 0 && (
      <Panel title="Resources" note={launches.length > 1 && `${launches.length} launches`} flush>
        <Table
          label="Launches"
          rows={launches}
          columns={[
            {
              title: "Entry",
              className: "name",
              cell: (launch) => <code title={launch.entry}>{launch.entry}</code>,
            },
            { title: "Grid", cell: (launch) => launch.grid.join(" × ") },
            { title: "Block", cell: (launch) => launch.block.join(" × ") },
            { title: "Registers", className: "number", cell: (launch) => launch.registers },
            { title: "Shared", className: "number", cell: (launch) => bytes(launch.shared_bytes) },
            { title: "Local", className: "number", cell: (launch) => bytes(launch.local_bytes) },
            {
              title: "Occupancy",
              className: "number",
              cell: (launch) => percent(launch.occupancy),
            },
            { title: "Limited by", cell: (launch) => launch.limiter.replace("_", " ") },
          ]}
        />
      </Panel>
    )
  );
}
