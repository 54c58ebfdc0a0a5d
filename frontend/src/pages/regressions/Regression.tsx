import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { shownState } from "../../api/regressions";
import { StateBadge } from "../../ui/Badge";
import { Differences } from "../../ui/Differences";
import { KernelShifts } from "../../ui/KernelShifts";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { Diff } from "../../ui/Source";
import { withQuery } from "../../ui/useSearch";
import { When } from "../../ui/When";
import { ChangeChart } from "./ChangeChart";
import { Changes } from "./Changes";
import { Regroup } from "./Regroup";
import { Triage } from "./Triage";
import { Verdict } from "./Verdict";

type Detail = Schemas["RegressionDetail"];

const CHARTED_CHANGES = 3;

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
    project: regression.project,
    base: `run:${range.good.run_id}`,
    head: `run:${range.bad.run_id}`,
  });
  return (
    <Page
      title={regression.title}
      about={
        <>
          <StateBadge state={shownState(regression)} />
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
      <div className="with-middle-aside">
        <Verdict regression={regression} />
        <Aside regression={regression} />
        <div className="stack">
          <KernelShifts shifts={regression.explanation.kernels} />
          {changes.slice(0, 1).map((change) => (
            <ChangeChart key={change.id} change={change} />
          ))}
          {sources.map(({ path, diff }) => (
            <Diff key={path} path={path} diff={diff} />
          ))}
          {changes.slice(1, CHARTED_CHANGES).map((change) => (
            <ChangeChart key={change.id} change={change} />
          ))}
          {changes.length > 1 && <Changes regression={regression} />}
          <Regroup regression={regression} />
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
