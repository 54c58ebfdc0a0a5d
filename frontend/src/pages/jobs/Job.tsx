import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { openJob } from "../../api/jobs";
import { usePages } from "../../api/pages";
import { useMay } from "../../api/session";
import { Action } from "../../ui/Action";
import { StateBadge } from "../../ui/Badge";
import { Commit } from "../../ui/Commit";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { withQuery } from "../../ui/useSearch";
import { When } from "../../ui/When";
import { ResultsTable } from "../result/ResultsTable";
import { Task } from "./Task";
import { isLive, useJob } from "./useJob";

type JobReply = Schemas["Job"];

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
  const params = { path: { job_id: job.id } };
  const retry = () => openJob(api.POST("/jobs/{job_id}/retry", { params }));
  const mayEdit = useMay("submit");
  const side = `job:${job.id}`;
  const hasTwoSides = job.purpose !== "track" && job.status === "succeeded";
  return (
    <>
      {hasTwoSides && (
        <Link
          className="button"
          href={withQuery("/compare", { project: job.project, base: side, head: side })}
        >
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

/** A task that succeeded has little left to say, so it goes below the results. */
function tasksOf(job: JobReply, succeeded: boolean) {
  return job.tasks
    .filter(({ status }) => (status === "succeeded") === succeeded)
    .map((task) => <Task key={task.id} task={task} />);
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
          {tasksOf(job, false)}
          {job.tasks.some((task) => task.run_id) && <Results job={job} />}
          {tasksOf(job, true)}
        </Page>
      )}
    </Loaded>
  );
}
