import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { briefParams } from "../../format/params";
import { counted, percent, quantity } from "../../format/quantity";
import { Badge, StateBadge } from "../../ui/Badge";
import { Commit } from "../../ui/Commit";
import { Differences } from "../../ui/Differences";
import { Facts, Readouts } from "../../ui/Facts";
import { Kernel } from "../../ui/Kernel";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { Diff } from "../../ui/Source";
import { Table } from "../../ui/Table";
import { withQuery } from "../../ui/useSearch";
import { When } from "../../ui/When";
import { ChangeChart } from "./ChangeChart";
import { beforeAndAfter, ChangeSize } from "./RegressionLine";
import { Triage } from "./Triage";

type Detail = Schemas["RegressionDetail"];

const CHARTED_CHANGES = 3;

function RangeEnd({ end }: { end: Schemas["RangeEnd"] }) {
  return (
    <Link href={`/runs/${end.run_id}`}>
      {end.sha ? (
        <Commit sha={end.sha} subject={end.subject} />
      ) : (
        <>
          run {end.run_id}, <When time={end.started_at} />
        </>
      )}
    </Link>
  );
}

function Verdict({ regression }: { regression: Detail }) {
  const {
    explanation,
    range,
    changes: [gravest],
  } = regression;
  const again = explanation.confirmation;
  return (
    <Panel>
      {gravest && (
        <Readouts
          facts={[
            ["Change", <ChangeSize key="size" change={gravest} />],
            ["Before", quantity(gravest.before, gravest.series.unit)],
            ["After", gravest.after !== null && quantity(gravest.after, gravest.series.unit)],
            ["Run-to-run noise", gravest.kind === "level" && percent(gravest.noise)],
          ]}
        />
      )}
      {explanation.failure_message && (
        <Notice tone="bad">
          <pre className="message">{explanation.failure_message}</pre>
        </Notice>
      )}
      <Facts
        facts={[
          ["Cause", <strong key="cause">{explanation.summary}</strong>],
          ["Last good", <RangeEnd key="good" end={range.good} />],
          ["First bad", <RangeEnd key="bad" end={range.bad} />],
          [
            "Measured again",
            again &&
              (again.reason ??
                `old source ${quantity(again.base_s)}, new source ${quantity(again.head_s)}`),
            again?.job_id && <Link href={`/jobs/${again.job_id}`}>job {again.job_id}</Link>,
          ],
        ]}
      />
    </Panel>
  );
}

function Changes({ regression }: { regression: Detail }) {
  return (
    <Panel title={counted(regression.change_count, "change")} note="The gravest first." flush>
      <Table
        label="Changes"
        className="chart-table"
        rows={regression.changes}
        columns={[
          {
            title: "Kernel",
            className: "name",
            cell: ({ series, after_result_id }) => (
              <Link href={`/series/${series.id}?point=${after_result_id}`}>
                <Kernel name={series.kernel} />
              </Link>
            ),
          },
          {
            title: "Change",
            className: "number",
            cell: (change) => <ChangeSize change={change} />,
          },
          { title: "Before and after", className: "number", cell: beforeAndAfter },
          {
            title: "Case",
            className: "name",
            cell: ({ series }) => `${series.operation ?? ""} ${briefParams(series.params)}`,
          },
          { title: "Testbed", className: "name", cell: ({ series }) => series.testbed },
          {
            title: "Now",
            cell: ({ state }) => (
              <Badge tone={state === "recovered" ? "good" : "plain"}>{state}</Badge>
            ),
          },
        ]}
      />
    </Panel>
  );
}

function Aside({ regression }: { regression: Detail }) {
  const { moved, environment } = regression.explanation;
  return (
    <div className="stack">
      <Panel title="Triage">
        <Triage regressions={[regression]} />
        <ol className="stack tight" aria-label="Triage history">
          {regression.triage.toReversed().map((entry) => (
            <li key={entry.created_at + entry.state + entry.note} className="wrap">
              <StateBadge state={entry.state} />{" "}
              <span className="muted small">
                {entry.author ?? "Kernelwatch"}, <When time={entry.created_at} />
              </span>
              <p>{entry.note}</p>
            </li>
          ))}
        </ol>
      </Panel>
      {moved.length > 0 && <Differences title="What else moved" rows={moved} />}
      <Differences title="Environment" rows={environment} />
    </div>
  );
}

function RegressionPage({ regression }: { regression: Detail }) {
  const { range, changes, sources } = regression;
  const [gravest] = changes;
  const compare = withQuery("/compare", {
    base: `run:${range.good.run_id}`,
    head: `run:${range.bad.run_id}`,
  });
  return (
    <Page
      title={regression.title}
      about={
        <>
          <StateBadge state={regression.state} />
          <span>
            Regression {regression.id} in {regression.project}, opened{" "}
            <When time={regression.opened_at} />
          </span>
        </>
      }
      actions={
        <>
          {gravest && (
            <Link
              className="button"
              href={`/results/${gravest.after_result_id}?beside=${gravest.before_result_id}`}
            >
              Side by side
            </Link>
          )}
          <Link className="button" href={compare}>
            Compare the two runs
          </Link>
        </>
      }
    >
      <div className="regression-page">
        <Verdict regression={regression} />
        <Aside regression={regression} />
        <div className="stack">
          {changes.slice(0, 1).map((change) => (
            <ChangeChart key={change.id} change={change} />
          ))}
          {sources.map(({ path, diff }) => (
            <Panel key={path} title={path} note="Last good to first bad." flush>
              <Diff path={path} diff={diff} />
            </Panel>
          ))}
          {changes.slice(1, CHARTED_CHANGES).map((change) => (
            <ChangeChart key={change.id} change={change} />
          ))}
          {changes.length > 1 && <Changes regression={regression} />}
        </div>
      </div>
    </Page>
  );
}

export function Regression({ id }: { id: number }) {
  const query = useQuery({
    queryKey: ["regression", id],
    queryFn: () =>
      reply(api.GET("/regressions/{regression_id}", { params: { path: { regression_id: id } } })),
  });
  return (
    <Loaded query={query}>{(regression) => <RegressionPage regression={regression} />}</Loaded>
  );
}
