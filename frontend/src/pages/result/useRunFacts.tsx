import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { useProjects } from "../../api/projects";
import { moment } from "../../format/dates";
import { Badge } from "../../ui/Badge";
import type { Fact } from "../../ui/Facts";

/** Where a run came from. Its commit links to the git host, if the project names one. */
export function useRunFacts(run: Schemas["StoredRun"]): Fact[] {
  const projects = useProjects().data;
  const { commit } = run;
  const template = projects?.find(({ name }) => name === run.project)?.commit_url;
  const sha = commit && <code title={commit.sha}>{commit.sha.slice(0, 7)}</code>;
  const href =
    commit &&
    template &&
    /^https?:/.test(template) &&
    template.replaceAll("{sha}", encodeURIComponent(commit.sha));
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
