import { useState } from "react";
import { Link } from "wouter";
import { BASE } from "../../api/base";
import { shellWord } from "../../format/shell";
import { Segments } from "../../ui/Choices";
import { Copyable } from "../../ui/Copy";
import { Panel } from "../../ui/Panel";

export function HowToAdd({ hasGpu }: { hasGpu: boolean }) {
  const [chosen, setChosen] = useState("");
  const device = chosen || (hasGpu ? "gpu" : "cpu");
  const flags = device === "gpu" ? "--gpu 0" : "--cpu --allow-host-code";
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const server = isLocal ? `http://HOST:${location.port}` : location.origin + BASE;
  return (
    <Panel
      title="Add a testbed"
      actions={
        <Segments
          label="Device"
          value={device}
          choices={[
            ["gpu", "A GPU"],
            ["cpu", "No GPU"],
          ]}
          onChange={setChosen}
        />
      }
    >
      <p>
        1. <Link href="/settings/tokens">Create a token</Link> with the role <code>worker</code>.
      </p>
      <p>
        2. Install Kernelwatch on {device === "gpu" ? "the GPU's host or the Jetson" : "the host"},
        and check it:
      </p>
      <Copyable text="kernelwatch doctor" />
      <p>3. Start a worker {device === "gpu" ? "for each GPU" : "for its CPU"}:</p>
      <Copyable
        text={`export KERNELWATCH_TOKEN=...\nkernelwatch worker ${flags} \\\n  --server ${shellWord(server)}`}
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
