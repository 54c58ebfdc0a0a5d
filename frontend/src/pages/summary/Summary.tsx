import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { useSummary } from "../../api/summary";
import { IndexChart } from "../../charts/IndexChart";
import { counted, quantity } from "../../format/quantity";
import { Change } from "../../ui/Change";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { ShareOfLimit } from "../../ui/ShareOfLimit";
import { useSearch, withQuery } from "../../ui/useSearch";
import { OverviewPage, usePeriod } from "../overview/OverviewPage";
import { useScope } from "../ScopeFilters";
import { Attention } from "./Attention";
import { Groups } from "./Groups";
import { Headline } from "./Headline";
import { KernelLines } from "./KernelLines";
import { Share } from "./Share";

type Reply = Schemas["Summary"];

function useMatrixPath(project: string) {
  const { get } = useSearch();
  return (by?: string) =>
    withQuery("/matrix", { project, testbed: get("testbed"), days: get("days"), by });
}

function ThenAndNow({ project }: { project: string }) {
  const query = { project, testbed: useScope().testbed, base: `date:${usePeriod().days}d` };
  return (
    <Link href={withQuery("/compare", { ...query, head: "date:now" })}>Compare then and now</Link>
  );
}

function Movers({ title, list, href }: { title: string; list: Reply["slowed"]; href: string }) {
  return (
    <Panel
      title={title}
      note={
        list.kernels > 0 &&
        `${counted(list.kernels, "kernel")}, in ${counted(list.series, "series", "series")}`
      }
      actions={list.kernels > list.top.length && <Link href={href}>See all</Link>}
      flush
    >
      {list.kernels > 0 ? (
        <KernelLines
          list={list}
          figure={({ amount, unit }) => <Change change={amount} unit={unit} />}
        />
      ) : (
        <p className="padded muted">None, between the start of the period and its end.</p>
      )}
    </Panel>
  );
}

function Headroom({ list, href }: { list: Reply["headroom"]; href: (by: string) => string }) {
  return (
    <Panel
      title="Most time left on the table"
      note="In one call, up to the limit or the baseline."
      actions={
        <Link href={href(list.top.some(({ share }) => share) ? "share" : "baseline")}>See all</Link>
      }
      flush
    >
      <KernelLines
        list={list}
        oneSeries
        figure={({ amount, share, share_caveat, vs_baseline, baseline }) => (
          <>
            <strong>
              {share_caveat === "lower_bound" && "≤"}
              {quantity(amount)}
            </strong>
            <div className="muted small">
              {(share === null || share_caveat === "implausible") && (
                <div>
                  {quantity(vs_baseline, "ratio")} {baseline}
                </div>
              )}
              {share !== null && (
                <>
                  <ShareOfLimit share={share} caveat={share_caveat} /> of limit
                </>
              )}
            </div>
          </>
        )}
      />
    </Panel>
  );
}

function ProjectSummary({ project }: { project: string }) {
  const { get } = useSearch();
  const matrix = useMatrixPath(project);
  const query = useSummary(project, {
    ...usePeriod(),
    testbed: useScope().testbed,
    group: (get("group") || undefined) as "tag" | "testbed" | undefined,
    program: get("program") || undefined,
  });
  return (
    <Loaded query={query}>
      {(summary) => (
        <>
          <Headline summary={summary}>
            {summary.compared > 0 && !summary.fitted && <ThenAndNow project={project} />}
          </Headline>
          <div className="columns attention-first">
            <div className="stack">
              {summary.compared > 0 && <IndexChart summary={summary} />}
              {summary.compared > 0 && (
                <Movers title="Got faster" list={summary.sped_up} href={matrix("gain")} />
              )}
              <Groups summary={summary} />
            </div>
            <div className="stack">
              <Attention summary={summary} />
              {summary.compared > 0 && (
                <Movers title="Got slower" list={summary.slowed} href={matrix()} />
              )}
              {summary.headroom.kernels > 0 && <Headroom list={summary.headroom} href={matrix} />}
            </div>
          </div>
          <Share project={project} />
        </>
      )}
    </Loaded>
  );
}

export function Summary() {
  return <OverviewPage>{(project) => <ProjectSummary project={project} />}</OverviewPage>;
}
