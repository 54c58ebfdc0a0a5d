import type { Schemas } from "../../api/client";
import { quantity } from "../../format/quantity";
import { Badge } from "../../ui/Badge";
import { Readouts } from "../../ui/Facts";
import { LongName } from "../../ui/Kernel";
import { Panel } from "../../ui/Panel";
import { ServerText } from "../../ui/ServerText";

const CHECKS = [
  ["profile", "Nsight Compute", "ran"],
  ["memcheck", "compute-sanitizer memcheck", "found nothing"],
  ["racecheck", "compute-sanitizer racecheck", "found nothing"],
] as const;

const COUNTERS = [
  ["dram_share", "Memory busy", "share"],
  ["sm_share", "Cores busy", "share"],
  ["tensor_share", "Tensor cores", "share"],
  ["achieved_occupancy", "Achieved occupancy", "share"],
  ["dram_bytes", "Bytes moved", "bytes"],
  ["instructions", "Instructions", "count"],
  ["load_efficiency", "Load efficiency", "share"],
  ["store_efficiency", "Store efficiency", "share"],
  ["bank_conflicts", "Bank conflicts", "count"],
] as const;

function Check({
  name,
  passed,
  check: { ran, note, cure, hazards },
}: {
  name: string;
  passed: string;
  check: Schemas["Check"];
}) {
  const outcome =
    hazards.length > 0 ? (
      <Badge tone="bad">found faults</Badge>
    ) : (
      <Badge tone={ran ? "good" : "warn"}>{ran ? passed : "not checked"}</Badge>
    );
  return (
    <li className="wrap">
      <p>
        {name} {outcome}{" "}
        <span className="muted">
          <ServerText text={[note?.replace(/\.?$/, "."), cure].filter(Boolean).join(" ")} />
        </span>
      </p>
      {hazards.map(({ description, places }) => (
        <p key={description + places}>
          {description} <code>{places.join(", ")}</code>
        </p>
      ))}
    </li>
  );
}

export function Diagnosis({ diagnosis }: { diagnosis: Schemas["Diagnosis"] }) {
  return (
    <Panel title="Diagnosis" note="A separate pass, with hardware counters." flush>
      <div className="ruled">
        <ul className="ruled">
          {CHECKS.map(
            ([tool, name, passed]) =>
              diagnosis[tool] && (
                <Check key={tool} name={name} passed={passed} check={diagnosis[tool]} />
              ),
          )}
        </ul>
        {diagnosis.launches.map((launch, at) => (
          <div key={at} className="padded stack tight counters">
            <code>
              <LongName name={launch.name} />
            </code>
            <Readouts
              facts={COUNTERS.map(([counter, title, unit]) => [
                title,
                launch[counter] !== null && quantity(launch[counter], unit),
              ])}
            />
          </div>
        ))}
      </div>
    </Panel>
  );
}
