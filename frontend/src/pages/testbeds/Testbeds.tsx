import { Link } from "wouter";
import { useTestbeds } from "../../api/jobs";
import { shellWord } from "../../format/shell";
import { Copyable } from "../../ui/Copy";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { TestbedCard } from "./TestbedCard";

function HowToAdd() {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const server = isLocal ? `http://HOST:${location.port}` : location.origin;
  return (
    <Panel title="Add a testbed">
      <p>
        1. <Link href="/settings/tokens">Create a token</Link> with the role worker.
      </p>
      <p>2. Install Kernelwatch on the GPU's host or the Jetson, and check it:</p>
      <Copyable text="kernelwatch doctor" />
      <p>3. Start a worker for each GPU:</p>
      <Copyable
        text={`export KERNELWATCH_TOKEN=...\nkernelwatch worker --gpu 0 \\\n  --server ${shellWord(server)}`}
      />
      {isLocal && (
        <p className="muted">
          For another host to reach this server, start it with{" "}
          <code className="nowrap">--host 0.0.0.0</code>.
        </p>
      )}
    </Panel>
  );
}

export function Testbeds() {
  return (
    <Page
      title="Testbeds"
      about="Results are comparable within a testbed: one GPU, in one power mode."
    >
      <div className="with-aside">
        <div className="stack">
          <Loaded query={useTestbeds()}>
            {(testbeds) =>
              testbeds.length === 0 ? (
                <Panel>
                  <Empty title="No testbeds yet">
                    One appears when a worker joins, or when a run is posted or imported.
                  </Empty>
                </Panel>
              ) : (
                testbeds
                  .toSorted((a, b) => Number(b.online) - Number(a.online))
                  .map((testbed) => <TestbedCard key={testbed.id} testbed={testbed} />)
              )
            }
          </Loaded>
        </div>
        <HowToAdd />
      </div>
    </Page>
  );
}
