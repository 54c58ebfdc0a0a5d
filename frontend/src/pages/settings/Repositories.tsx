import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { usePages } from "../../api/pages";
import { useMay } from "../../api/session";
import { Action } from "../../ui/Action";
import { Badge, type Tone } from "../../ui/Badge";
import { Loaded } from "../../ui/Loaded";
import { More } from "../../ui/More";
import { Notice } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";
import { RequireRole } from "../../ui/RequireRole";
import { Table } from "../../ui/Table";
import { When } from "../../ui/When";
import { NewRepository } from "./NewRepository";

type Repository = Schemas["Repository"];
type ChosenCommit = Schemas["ChosenCommit"];

const LIVE = { refetchInterval: 3000 };
const LISTED_BISECTIONS = 3;
const TONES: Record<ChosenCommit["state"], Tone> = {
  waiting: "accent",
  measured: "good",
  failing: "bad",
  not_measured: "bad",
  left_out: "warn",
  cancelled: "plain",
};

function Actions({ repository: { id, url, enabled } }: { repository: Repository }) {
  const params = { path: { repository_id: id } };
  const body = { enabled: !enabled };
  return (
    useMay("admin") && (
      <>
        {enabled && (
          <Action
            className="quiet"
            send={() => reply(api.POST("/repositories/{repository_id}/poll", { params }))}
          >
            Poll now
          </Action>
        )}
        <Action
          className="quiet"
          send={() => reply(api.PATCH("/repositories/{repository_id}", { params, body }))}
        >
          {enabled ? "Pause" : "Resume"}
        </Action>
        <Action
          className="quiet"
          ask={`Stop following ${url}? Its results stay.`}
          send={() => reply(api.DELETE("/repositories/{repository_id}", { params }))}
        >
          Unfollow
        </Action>
      </>
    )
  );
}

function Bisections({ repository_id }: { repository_id: number }) {
  const bisections = usePages(
    ["bisections", repository_id],
    () => reply(api.GET("/bisections", { params: { query: { repository_id } } })),
    LIVE,
  );
  return bisections.data?.slice(0, LISTED_BISECTIONS).map(({ regression_id, summary, steps }) => (
    <p key={regression_id}>
      <Link href={`/regressions/${regression_id}`}>Regression {regression_id}</Link>
      {". "}
      {summary ?? `Bisecting, at step ${Math.max(steps.length, 1)}.`}
    </p>
  ));
}

function Followed({ repository }: { repository: Repository }) {
  const { id, url, branch, project, commits, paths, testbeds, polled_at } = repository;
  return (
    <Panel title={url} actions={<Actions repository={repository} />}>
      <p className="muted wrap">
        Measures {commits === "every" ? "every" : "the newest"} commit of{" "}
        {branch ?? "the default branch"}
        {paths.length > 0 && ` that changes ${paths.join(", ")}`} on{" "}
        {testbeds.join(", ") || "each testbed"}, in the project {project}.{" "}
        {polled_at ? (
          <>
            Last poll: <When time={polled_at} />.
          </>
        ) : (
          "It has not been polled yet."
        )}{" "}
        {!repository.enabled && <Badge tone="warn">paused</Badge>}
      </p>
      {repository.error && <Notice tone="bad">{repository.error}</Notice>}
      {repository.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <Bisections repository_id={id} />
      {repository.recent_commits.length > 0 && (
        <Table
          label={`Commits of ${url}`}
          rows={repository.recent_commits}
          columns={[
            { title: "Commit", cell: ({ sha }) => <code>{sha.slice(0, 10)}</code> },
            { title: "Subject", className: "name", cell: ({ subject }) => subject },
            {
              title: "State",
              cell: ({ state, error }) => (
                <span title={error ?? undefined}>
                  <Badge tone={TONES[state]}>{state.replace("_", " ")}</Badge>
                </span>
              ),
            },
            {
              title: "Job",
              className: "number",
              cell: ({ job_id }) => job_id && <Link href={`/jobs/${job_id}`}>{job_id}</Link>,
            },
          ]}
        />
      )}
    </Panel>
  );
}

export function Repositories() {
  const repositories = usePages(
    ["repositories"],
    (cursor) => reply(api.GET("/repositories", { params: { query: { cursor } } })),
    LIVE,
  );
  return (
    <div className="with-aside">
      <div className="stack">
        <Loaded query={repositories}>
          {(rows) =>
            rows.length > 0 ? (
              rows.map((repository) => <Followed key={repository.id} repository={repository} />)
            ) : (
              <Panel title="Repositories">
                <p>
                  None is followed. Give a git URL, and its new commits are measured and its
                  regressions bisected.
                </p>
              </Panel>
            )
          }
        </Loaded>
        <More query={repositories} />
      </div>
      <Panel title="Follow a repository">
        <RequireRole right="admin" to="follow a repository">
          <NewRepository />
        </RequireRole>
      </Panel>
    </div>
  );
}
