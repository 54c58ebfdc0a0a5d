import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { environmentFacts, Facts } from "../../ui/Facts";
import { Panel } from "../../ui/Panel";
import { withQuery } from "../../ui/useSearch";
import { useRunFacts } from "./useRunFacts";

export function RunOrigin({ run }: { run: Schemas["StoredRun"] }) {
  const environment = environmentFacts(run.environment);
  return (
    <>
      <Panel title="Origin">
        <Facts
          facts={[
            ...useRunFacts(run),
            [
              "Testbed",
              <Link key="testbed" href={withQuery("/testbeds", { name: run.testbed })}>
                {run.testbed}
              </Link>,
            ],
            ["Project", run.project],
            ["Method", run.method],
            ["Purpose", run.purpose],
          ]}
        />
      </Panel>
      {environment.length > 0 && (
        <Panel title="Environment">
          <Facts facts={environment} />
        </Panel>
      )}
    </>
  );
}
