import type { Schemas } from "../../api/client";
import { describeParams } from "../../format/params";
import { bytes, percent, quantity } from "../../format/quantity";
import { Badge } from "../../ui/Badge";
import { type Fact, Facts } from "../../ui/Facts";
import { Panel } from "../../ui/Panel";
import { Table } from "../../ui/Table";

type Result = Schemas["ResultDetail"];

function known(value: number | null | undefined, unit: string): string | null {
  return value == null ? null : quantity(value, unit);
}

function FactsPanel({ title, facts }: { title: string; facts: Fact[] }) {
  return (
    facts.some(([, value]) => value) && (
      <Panel title={title}>
        <Facts facts={facts} />
      </Panel>
    )
  );
}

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

export function Sweep({ result: { build } }: { result: Result }) {
  if (!build?.sweep.length) return null;
  const best = describeParams(build.tuning);
  return (
    <Panel title="Sweep" note="The series tracks the best." flush>
      <Table
        label="Sweep"
        className="chart-table"
        rows={build.sweep}
        columns={[
          {
            title: "Values",
            cell: ({ values }) => (
              <>
                {describeParams(values)}{" "}
                {describeParams(values) === best && <Badge tone="good">best</Badge>}
              </>
            ),
          },
          { title: "Time", className: "number", cell: ({ value_s }) => quantity(value_s) },
          { title: "Remark", className: "prose", cell: ({ message }) => message },
        ]}
      />
    </Panel>
  );
}

export function Measuring({ result: { timing, accuracy, conditions, build } }: { result: Result }) {
  return (
    <>
      <FactsPanel
        title="Check and timing"
        facts={[
          [
            "Error",
            known(accuracy?.error, "relative"),
            accuracy?.tolerance != null && `of ${quantity(accuracy.tolerance, "relative")} allowed`,
          ],
          ["Worst element", known(accuracy?.worst_element, "relative")],
          [
            "Repeatable",
            accuracy?.varies != null &&
              (accuracy.varies ? "no, the bits vary" : "yes, bit for bit"),
          ],
          ["Warm cache", known(timing?.warm_s, "s")],
          ["First call", known(timing?.first_call_s, "s")],
          [
            "Host, per call",
            known(timing?.host_s, "s"),
            timing?.host_bound && "the GPU waited for it",
          ],
          ["Empty kernel", known(timing?.floor_s, "s"), "not subtracted"],
          ["Compiled in", known(timing?.compile_s, "s"), build?.compiler],
          ["Flags", build?.flags.join(" ")],
        ]}
      />
      <FactsPanel
        title="Device while timing"
        facts={[
          [
            "Clock",
            known(conditions?.clock_mhz, "MHz"),
            conditions?.max_clock_mhz && `of ${quantity(conditions.max_clock_mhz, "MHz")}`,
          ],
          ["Memory clock", known(conditions?.memory_clock_mhz, "MHz")],
          ["Temperature", known(conditions?.temperature_c, "°C")],
          ["Power", known(conditions?.power_w, "W")],
          [
            "Throttled by",
            conditions?.throttle_reasons && (conditions.throttle_reasons.join(", ") || "nothing"),
          ],
          ["Other processes", known(conditions?.other_processes, "")],
        ]}
      />
    </>
  );
}
