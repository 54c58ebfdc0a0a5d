import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { usePages } from "../../api/pages";
import { dotted } from "../../format/names";
import { counted } from "../../format/quantity";
import { Segments } from "../../ui/Choices";
import { Commit } from "../../ui/Commit";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { More } from "../../ui/More";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { Table } from "../../ui/Table";
import { useSearch } from "../../ui/useSearch";
import { When } from "../../ui/When";
import { ProjectFilter, useScope } from "../ScopeFilters";
import { JobState } from "./JobState";

type Job = Schemas["Job"];

const LIST_REFRESH_MS = 3000;

function situation(job: Job): string {
  const running = job.tasks.find((task) => task.status === "running");
  if (running?.progress.total) return `${running.progress.done} of ${running.progress.total} done`;
  const place = job.tasks.find((task) => task.queue_position)?.queue_position;
  return job.error ?? dotted(place != null && `number ${place}`, job.waiting_reason);
}

export function Jobs() {
  const search = useSearch();
  const status = (search.get("status") || undefined) as Job["status"] | undefined;
  const { project } = useScope();
  const jobs = usePages(
    ["jobs", status, project],
    (cursor) =>
      reply(
        api.GET("/jobs", {
          params: { query: { status: status && [status], project, cursor, limit: 50 } },
        }),
      ),
    { refetchInterval: LIST_REFRESH_MS },
  );
  return (
    <Page
      title="Jobs"
      actions={
        <Link className="button primary" href="/jobs/new">
          New job
        </Link>
      }
    >
      <div className="row">
        <Segments
          label="Status"
          value={status ?? ""}
          onChange={(value) => search.set({ status: value })}
          choices={[
            ["", "All"],
            ["queued", "Queued"],
            ["running", "Running"],
            ["failed", "Failed"],
          ]}
        />
        <ProjectFilter />
      </div>
      <Panel flush>
        <Loaded query={jobs}>
          {(items) =>
            items.length === 0 ? (
              <Empty title={status ? `No ${status} jobs` : "No jobs yet"}>
                A job asks a worker to check and time kernels. Make one here, or with{" "}
                <code>kernelwatch submit</code>.
              </Empty>
            ) : (
              <Table
                label="Jobs"
                rows={items}
                columns={[
                  {
                    title: "Job",
                    className: "name",
                    cell: (job) => (
                      <Link href={`/jobs/${job.id}`}>
                        <span className="muted">{job.id}</span> {job.title}
                      </Link>
                    ),
                  },
                  {
                    title: "Status",
                    className: "name",
                    cell: (job) => (
                      <>
                        <JobState {...job} />{" "}
                        <span className="muted" title={situation(job)}>
                          {situation(job)}
                        </span>
                      </>
                    ),
                  },
                  {
                    title: "Commit",
                    className: "name wide-only",
                    cell: (job) => job.commit && <Commit {...job.commit} />,
                  },
                  {
                    title: "Testbed",
                    className: "name wide-only",
                    cell: ({ tasks }) =>
                      tasks.length > 1
                        ? counted(tasks.length, "testbed")
                        : (tasks[0]?.testbed ?? "any"),
                  },
                  { title: "Purpose", className: "wide-only", cell: (job) => job.purpose },
                  {
                    title: "Submitted",
                    className: "number",
                    cell: (job) => <When time={job.created_at} />,
                  },
                ]}
              />
            )
          }
        </Loaded>
      </Panel>
      <More query={jobs} />
    </Page>
  );
}
