import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { useMay } from "../../api/session";
import { bytes, counted, quantity } from "../../format/quantity";
import { Action } from "../../ui/Action";
import { Badge, StateBadge } from "../../ui/Badge";
import { environmentFacts, type Fact, Facts } from "../../ui/Facts";
import { Notice } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";
import { withQuery } from "../../ui/useSearch";
import { When } from "../../ui/When";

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

function Worker({ worker }: { worker: Schemas["FleetWorker"] }) {
  const { device, job_id, paused } = worker;
  const toggle = () =>
    reply(
      api.PATCH("/workers/{worker_id}", {
        params: { path: { worker_id: worker.id } },
        body: { paused: !paused },
      }),
    );
  const traits = [
    device.sm && `sm_${device.sm}`,
    device.memory_bytes && bytes(device.memory_bytes),
    device.power_mode,
    worker.allow_host_code && "runs host code",
  ];
  return (
    <li className="row">
      <span className="wrap">
        Worker on <strong>{worker.host}</strong>
      </span>
      <StateBadge state={worker.state} />
      {job_id && <Link href={`/jobs/${job_id}`}>Job {job_id}</Link>}
      <span className="muted small">
        {traits.filter(Boolean).map((trait) => `${trait} · `)}seen{" "}
        <When time={worker.last_seen_at} />
      </span>
      {useMay("admin") && worker.state !== "offline" && (
        <Action className="quiet push" send={toggle}>
          {paused ? "Resume" : "Pause"}
        </Action>
      )}
      {worker.problem && <Notice tone="warn">{worker.problem}</Notice>}
    </li>
  );
}

export function TestbedCard({ testbed }: { testbed: Schemas["Testbed"] }) {
  const { name, model, ceilings, workers, queued_tasks: queued, last_run_at } = testbed;
  const environment = environmentFacts(testbed.environment);
  const retire = () =>
    reply(
      api.POST("/testbeds/{testbed_id}/retire", { params: { path: { testbed_id: testbed.id } } }),
    );
  const state = (
    <>
      {testbed.backend === "cpu" && <Badge>CPU</Badge>}
      {testbed.pooled && <Badge>pooled</Badge>}
      {queued > 0 && <Link href="/jobs?status=queued">{counted(queued, "task")} waiting</Link>}
      {model ? (
        <StateBadge state={testbed.state === "idle" ? "online" : testbed.state} />
      ) : (
        <Badge>posted runs only</Badge>
      )}
    </>
  );
  return (
    <Panel title={name} note={model} actions={state}>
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
              <p className="muted">No run has brought any.</p>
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
        <Link className="button" href={withQuery("/", { testbed: name })}>
          Series
        </Link>
        {model && (
          <Link className="button" href={withQuery("/jobs/new", { testbed: name })}>
            Run here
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
        {last_run_at && (
          <span className="muted small push">
            Last run <When time={last_run_at} />
          </span>
        )}
      </div>
    </Panel>
  );
}
