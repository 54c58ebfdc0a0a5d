import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { useMay } from "../../api/session";
import { bytes } from "../../format/quantity";
import { Action } from "../../ui/Action";
import { StateBadge } from "../../ui/Badge";
import { Notice } from "../../ui/Notice";
import { When } from "../../ui/When";

export function Worker({ worker }: { worker: Schemas["FleetWorker"] }) {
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
    <li className="stack tight">
      <div className="row">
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
      </div>
      {worker.problem && <Notice tone="warn">{worker.problem}</Notice>}
    </li>
  );
}
