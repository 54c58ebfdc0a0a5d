import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { openJob } from "../../api/jobs";
import { usePages } from "../../api/pages";
import { useMay } from "../../api/session";
import { Action } from "../../ui/Action";
import { Commit } from "../../ui/Commit";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { withQuery } from "../../ui/useSearch";
import { When } from "../../ui/When";
import { ResultsTable } from "../result/ResultsTable";
import { JobState } from "./JobState";
import { Task } from "./Task";
import { isLive, useJob, useJobRequest } from "./useJob";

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
  const mayEdit = useMay(
    job.purpose === "track" || job.purpose === "confirm" ? "submit" : "compare",
  );
  const request = useJobRequest(job.id).data;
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
      {mayEdit && job.purpose === "track" && request?.manifest && (
        <Link className="button" href={`/jobs/new?target=own&from=${job.id}`}>
          Edit and submit again
        </Link>
      )}
      {mayEdit && job.purpose === "track" && !isLive(job) && (
        <Link className="button" href={`/settings/schedules?job=${job.id}`}>
          Schedule
        </Link>
      )}
      {mayEdit &&
        (isLive(job) ? (
          <Action key="cancel" send={() => reply(api.POST("/jobs/{job_id}/cancel", { params }))}>
            Cancel
          </Action>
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
              <JobState {...job} />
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
