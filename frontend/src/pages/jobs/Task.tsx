import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { quantity } from "../../format/quantity";
import { Meter } from "../../ui/Meter";
import { Message } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";
import { ServerText } from "../../ui/ServerText";
import { JobState } from "./JobState";

export function Task({ task }: { task: Schemas["Task"] }) {
  const { done, total, current } = task.progress;
  const took_s =
    task.started_at &&
    task.finished_at &&
    (Date.parse(task.finished_at) - Date.parse(task.started_at)) / 1000;
  const note = [
    took_s && `took ${quantity(took_s)}`,
    task.attempts > 1 && `attempt ${task.attempts}`,
  ]
    .filter(Boolean)
    .join(", ");
  const actions = (
    <>
      {task.run_id && <Link href={`/runs/${task.run_id}`}>Run {task.run_id}</Link>}
      <JobState status={task.status} tasks={[task]} />
    </>
  );
  return (
    <Panel title={task.testbed ?? "Any testbed"} note={note} actions={actions}>
      {task.status === "queued" && (
        <p role="status">
          {task.queue_position && (
            <strong>
              {task.queue_position === 1
                ? "Next in the queue. "
                : `Number ${task.queue_position} in the queue. `}
            </strong>
          )}
          {task.waiting_reason && (
            <>
              Why it waits: <ServerText text={task.waiting_reason} />
            </>
          )}
        </p>
      )}
      {task.status === "running" && (
        <div className="stack tight">
          <p className="clip">
            {total ? (
              <>
                <strong>
                  {done} of {total} done
                </strong>{" "}
                <span className="muted">{current}</span>
              </>
            ) : (
              "Starting"
            )}
          </p>
          <Meter share={total ? done / total : 0} />
        </div>
      )}
      <Message text={task.error} />
      {task.status === "cancelled" && <p className="muted">This task was cancelled.</p>}
      {task.log && (
        <details open={task.status !== "succeeded"}>
          <summary>Log</summary>
          <div className="log" tabIndex={0}>
            <pre>{task.log}</pre>
          </div>
        </details>
      )}
    </Panel>
  );
}
