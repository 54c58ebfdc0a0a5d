import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { allPages } from "../../api/usePages";
import { moment } from "../../format/dates";
import { Badge } from "../../ui/Badge";
import type { Fact } from "../../ui/Facts";

/** Where a run came from. Its commit links to the git host, if the project names one. */
export function useRunFacts(run: Schemas["StoredRun"]): Fact[] {
  const { data: projects } = useQuery({
    queryKey: ["projects"],
    queryFn: () =>
      allPages((cursor) => reply(api.GET("/projects", { params: { query: { cursor } } }))),
  });
  const { commit } = run;
  const template = projects?.find(({ name }) => name === run.project)?.commit_url;
  const sha = commit && <code title={commit.sha}>{commit.sha.slice(0, 10)}</code>;
  const href =
    commit &&
    template &&
    /^https?:/.test(template) &&
    template.replace("{sha}", encodeURIComponent(commit.sha));
  return [
    [
      "Commit",
      commit && (
        <>
          {href ? (
            <a href={href} rel="noreferrer">
              {sha}
            </a>
          ) : (
            sha
          )}{" "}
          {commit.dirty && <Badge tone="warn">dirty</Badge>}
        </>
      ),
      commit?.branch,
    ],
    ["Subject", commit?.subject],
    ["Measured", moment(run.started_at)],
    [
      "Run",
      <Link key="run" href={`/runs/${run.id}`}>
        Run {run.id}
      </Link>,
      run.job_id === null && "posted or imported",
    ],
    ["Job", run.job_id && <Link href={`/jobs/${run.job_id}`}>Job {run.job_id}</Link>],
  ];
}
