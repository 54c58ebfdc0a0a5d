import type { Schemas } from "../../api/client";
import { quantity } from "../../format/quantity";
import { type Fact, Facts } from "../../ui/Facts";
import { Panel } from "../../ui/Panel";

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
