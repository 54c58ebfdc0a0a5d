import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { percent, quantity } from "../../format/quantity";
import { Badge } from "../../ui/Badge";
import { Commit } from "../../ui/Commit";
import { Facts, Readouts } from "../../ui/Facts";
import { Message } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";
import { ServerText } from "../../ui/ServerText";
import { When } from "../../ui/When";
import { ChangeSize } from "./RegressionLine";

type Detail = Schemas["RegressionDetail"];

function RangeEnd({ end }: { end: Schemas["RangeEnd"] }) {
  return (
    <Link href={`/runs/${end.run_id}`}>
      {end.sha ? (
        <Commit sha={end.sha} subject={end.subject} />
      ) : (
        <>
          run {end.run_id}, <When time={end.started_at} />
        </>
      )}
    </Link>
  );
}

export function Verdict({ regression }: { regression: Detail }) {
  const {
    explanation,
    range,
    changes: [gravest],
  } = regression;
  const again = explanation.confirmation;
  const unit = gravest?.series.unit;
  return (
    <Panel>
      {gravest && (
        <Readouts
          facts={[
            [
              gravest.kind === "level" ? "Change" : "The kernel",
              <ChangeSize key="size" change={gravest} />,
            ],
            ["Before", quantity(gravest.before, gravest.series.unit)],
            ["After", gravest.after !== null && quantity(gravest.after, gravest.series.unit)],
            [
              "Now",
              gravest.present !== null && quantity(gravest.present, gravest.series.unit),
              "partly undone",
            ],
            ["Run-to-run noise", gravest.kind === "level" && percent(gravest.noise)],
          ]}
        />
      )}
      <Message text={explanation.failure_message} />
      <Facts
        facts={[
          [
            "Cause",
            <>
              <Badge tone="accent">{regression.cause}</Badge>{" "}
              <ServerText text={explanation.summary} />
            </>,
          ],
          ["Machine code", explanation.machine_code.join(", ")],
          ["Last good", <RangeEnd key="good" end={range.good} />],
          ["First bad", <RangeEnd key="bad" end={range.bad} />],
          [
            "Measured again",
            again &&
              (again.reason ??
                `old source ${quantity(again.base_s, unit)}, new source ${quantity(again.head_s, unit)}`),
            again?.job_id && <Link href={`/jobs/${again.job_id}`}>job {again.job_id}</Link>,
          ],
        ]}
      />
    </Panel>
  );
}
