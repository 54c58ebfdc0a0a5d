import { useQuery } from "@tanstack/react-query";
import { api, reply } from "../../api/client";
import { CopyButton } from "../../ui/Copy";
import { Empty } from "../../ui/Empty";
import { Loading } from "../../ui/Loaded";
import { Notice, Refusal } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { useSearch } from "../../ui/useSearch";
import { TestbedFilter, useScope } from "../ScopeFilters";
import { ComparisonRows } from "./ComparisonRows";
import { Sides } from "./Sides";

const TONES = { pass: "good", fail: "bad", nothing_compared: "warn" } as const;

function Verdict({ base, head }: { base: string; head: string }) {
  const percent = useSearch().get("percent");
  const { project, testbed } = useScope();
  const params = {
    query: { base, head, project, testbed, threshold: percent ? Number(percent) / 100 : undefined },
  };
  const { data: comparison, error } = useQuery({
    queryKey: ["compare", params],
    queryFn: () => reply(api.GET("/compare", { params })),
    refetchInterval: false,
  });
  const markdown = () => reply(api.GET("/compare.md", { params, parseAs: "text" }));
  if (!comparison) return error ? <Refusal error={error} /> : <Loading />;
  return (
    <>
      <Notice tone={TONES[comparison.outcome]}>
        <div className="row">
          <div className="grow">
            <h2>{comparison.summary}</h2>
            {comparison.doubts.map((doubt) => (
              <p key={doubt}>{doubt}</p>
            ))}
            <p className="muted small">
              {comparison.head}, against {comparison.base}
            </p>
          </div>
          <CopyButton text={markdown} label="Copy as Markdown" />
        </div>
      </Notice>
      {comparison.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <ComparisonRows rows={comparison.rows} />
    </>
  );
}

export function Compare() {
  const search = useSearch();
  const [base, head] = [search.get("base"), search.get("head")];
  return (
    <Page title="Compare" actions={<TestbedFilter />}>
      <Panel>
        <Sides />
      </Panel>
      {base && head ? (
        <Verdict base={base} head={head} />
      ) : (
        <Empty title="Choose two sides">
          Each is a commit, a branch, a run as <code>run:12</code>, or a testbed as{" "}
          <code>testbed:NAME</code>. Every row is judged against its own noise.
        </Empty>
      )}
    </Page>
  );
}
