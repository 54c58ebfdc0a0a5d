import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Link, useLocation } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { useMay } from "../../api/session";
import { usePages } from "../../api/usePages";
import { quantity } from "../../format/quantity";
import { Action } from "../../ui/Action";
import { StateBadge } from "../../ui/Badge";
import { Commit } from "../../ui/Commit";
import { Loaded } from "../../ui/Loaded";
import { Meter } from "../../ui/Meter";
import { Notice } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { Sentence } from "../../ui/Sentence";
import { withQuery } from "../../ui/useSearch";
import { When } from "../../ui/When";
import { ResultsTable } from "../result/ResultsTable";

type JobReply = Schemas["Job"];

const LONG_POLL_S = 10;
const PAUSE_MS = 200;
const PAUSE_AFTER_ERROR_MS = 3000;

function isLive({ status }: { status: JobReply["status"] }): boolean {
  return status === "queued" || status === "running";
}

/** While the job is live, each request waits at the server until something changes. */
function useJob(id: number) {
  const cache = useQueryClient();
  const queryKey = ["job", id];
  return useQuery({
    queryKey,
    queryFn: ({ signal }): Promise<JobReply> => {
      const seen = cache.getQueryData<JobReply>(queryKey);
      const query = seen && isLive(seen) ? { after: seen.version, wait_s: LONG_POLL_S } : {};
      return reply(api.GET("/jobs/{job_id}", { params: { path: { job_id: id }, query }, signal }));
    },
    refetchInterval: ({ state }) =>
      state.data !== undefined &&
      isLive(state.data) &&
      (state.error ? PAUSE_AFTER_ERROR_MS : PAUSE_MS),
  });
}

function Task({ task }: { task: Schemas["Task"] }) {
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
      <StateBadge state={task.status} />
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
              Why it waits: <Sentence text={task.waiting_reason} />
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
                  {done} of {total}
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
      {task.error && (
        <Notice tone="bad">
          <pre className="message">{task.error}</pre>
        </Notice>
      )}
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

function Results({ job }: { job: JobReply }) {
  const runs = job.tasks.map((task) => task.run_id);
  const results = usePages(["job", job.id, "results", runs], (cursor) =>
    reply(
      api.GET("/jobs/{job_id}/results", {
        params: { path: { job_id: job.id }, query: { cursor, limit: 200 } },
      }),
    ),
  );
  return <ResultsTable query={results} />;
}

function Controls({ job }: { job: JobReply }) {
  const [, navigate] = useLocation();
  const params = { path: { job_id: job.id } };
  const retry = async () =>
    navigate(`/jobs/${(await reply(api.POST("/jobs/{job_id}/retry", { params }))).id}`);
  const mayEdit = useMay("submit");
  const side = `job:${job.id}`;
  const hasTwoSides = job.purpose !== "track" && job.status === "succeeded";
  return (
    <>
      {hasTwoSides && (
        <Link className="button" href={withQuery("/compare", { base: side, head: side })}>
          Compare its variants
        </Link>
      )}
      {mayEdit && job.purpose === "track" && !isLive(job) && (
        <Link className="button" href={`/settings/schedules?job=${job.id}`}>
          Schedule
        </Link>
      )}
      {mayEdit &&
        (isLive(job) ? (
          <Action send={() => reply(api.POST("/jobs/{job_id}/cancel", { params }))}>Cancel</Action>
        ) : (
          <Action send={retry}>{job.status === "succeeded" ? "Run again" : "Retry"}</Action>
        ))}
    </>
  );
}

export function Job({ id }: { id: number }) {
  return (
    <Loaded query={useJob(id)}>
      {(job) => (
        <Page
          title={`Job ${job.id}: ${job.title}`}
          about={
            <>
              <StateBadge state={job.status} />
              <span>
                project {job.project} · purpose {job.purpose} · from {job.submitted_by} ·{" "}
                <When time={job.created_at} />
              </span>
              {job.commit && <Commit {...job.commit} />}
            </>
          }
          actions={<Controls job={job} />}
        >
          {job.tasks.map((task) => (
            <Task key={task.id} task={task} />
          ))}
          {job.tasks.some((task) => task.run_id) && <Results job={job} />}
        </Page>
      )}
    </Loaded>
  );
}
