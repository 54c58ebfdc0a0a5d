import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { useMay } from "../../api/session";
import { counted, quantity } from "../../format/quantity";
import { Action } from "../../ui/Action";
import { Badge, StateBadge } from "../../ui/Badge";
import { environmentFacts, type Fact, Facts } from "../../ui/Facts";
import { Notice } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";
import { withQuery } from "../../ui/useSearch";
import { When } from "../../ui/When";
import { Worker } from "./Worker";

function ceilingFacts({
  read_gb_per_s,
  copy_gb_per_s,
  peak_gflops,
  tensor_peak_gflops,
  launch_floor_s,
}: Schemas["Ceilings"]): Fact[] {
  const peaks = (rates: Record<string, number>, kind: string) =>
    Object.entries(rates).map(
      ([precision, rate]): Fact => [`${precision} ${kind}`, quantity(rate, "GFLOP/s")],
    );
  return [
    ["Read", read_gb_per_s && quantity(read_gb_per_s, "GB/s")],
    ["Copy", copy_gb_per_s && quantity(copy_gb_per_s, "GB/s")],
    ...peaks(peak_gflops, "peak"),
    ...peaks(tensor_peak_gflops, "on tensor cores"),
    ["Launch floor", launch_floor_s && quantity(launch_floor_s)],
  ];
}

export function TestbedState({ testbed }: { testbed: Schemas["Testbed"] }) {
  return (
    <>
      {testbed.backend ? <StateBadge state={testbed.state} /> : <Badge>posted runs only</Badge>}{" "}
      {testbed.backend === "cpu" && <Badge>CPU</Badge>} {testbed.pooled && <Badge>pooled</Badge>}
    </>
  );
}

export function TestbedCard({ testbed }: { testbed: Schemas["Testbed"] }) {
  const { name, model, ceilings, workers, queued_tasks: queued, last_run_at } = testbed;
  const environment = environmentFacts(testbed.environment);
  const retire = () =>
    reply(
      api.POST("/testbeds/{testbed_id}/retire", { params: { path: { testbed_id: testbed.id } } }),
    );
  return (
    <Panel title={name} note={model} actions={<TestbedState testbed={testbed} />}>
      {testbed.notice && <Notice tone="warn">{testbed.notice}</Notice>}
      {workers.length > 0 && (
        <ul className="stack tight">
          {workers.map((worker) => (
            <Worker key={worker.id} worker={worker} />
          ))}
        </ul>
      )}
      {(model || ceilings || environment.length > 0) && (
        <div className="halves">
          <div className="stack tight">
            <h3>Measured ceilings</h3>
            {ceilings ? (
              <Facts facts={ceilingFacts(ceilings)} />
            ) : (
              <p className="muted">They are measured with its first job.</p>
            )}
          </div>
          <div className="stack tight">
            <h3>Environment</h3>
            {environment.length > 0 ? (
              <Facts facts={environment} />
            ) : (
              <p className="muted">None is recorded.</p>
            )}
          </div>
        </div>
      )}
      <div className="row">
        <Link className="button" href={withQuery("/series", { testbed: name })}>
          Series
        </Link>
        {model && (
          <Link className="button" href={withQuery("/jobs/new", { testbed: name })}>
            New job
          </Link>
        )}
        {useMay("admin") && !testbed.online && workers.length > 0 && (
          <Action
            ask={`Retire ${name}? Jobs for each testbed then pass it over. Its results stay.`}
            send={retire}
          >
            Retire
          </Action>
        )}
        {queued > 0 && <Link href="/jobs?status=queued">{counted(queued, "task")} queued</Link>}
        {last_run_at && (
          <span className="muted small push">
            Last run <When time={last_run_at} />
          </span>
        )}
      </div>
    </Panel>
  );
}
