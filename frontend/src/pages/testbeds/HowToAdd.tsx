import { Link } from "wouter";
import { BASE } from "../../api/base";
import { shellWord } from "../../format/shell";
import { Copyable } from "../../ui/Copy";
import { Panel } from "../../ui/Panel";

export function HowToAdd() {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const server = isLocal ? `http://HOST:${location.port}` : location.origin + BASE;
  return (
    <Panel title="Add a testbed">
      <p>
        1. <Link href="/settings/tokens">Create a token</Link> with the role <code>worker</code>.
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
