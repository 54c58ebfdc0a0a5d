import { useQuery } from "@tanstack/react-query";
import type { FormEvent } from "react";
import { api, reply } from "../../api/client";
import { CopyButton } from "../../ui/Copy";
import { Empty } from "../../ui/Empty";
import { Field } from "../../ui/Field";
import { entriesOf } from "../../ui/Form";
import { Loading } from "../../ui/Loaded";
import { Notice, Refusal } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { useSearch } from "../../ui/useSearch";
import { ScopeFilters, useScope } from "../ScopeFilters";
import { ComparisonRows } from "./ComparisonRows";
import { SideSuggestions } from "./SideSuggestions";

const OUTCOMES = {
  pass: ["good", "No regression"],
  fail: ["bad", "Worse"],
  nothing_compared: ["warn", "Nothing to compare"],
} as const;

function Sides() {
  const search = useSearch();
  const [base, head, threshold] = [search.get("base"), search.get("head"), search.get("percent")];
  const onSubmit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const entries = entriesOf(event.currentTarget);
    search.set({ base: entries("base"), head: entries("head"), percent: entries("percent") });
  };
  return (
    <form key={[base, head, threshold].join()} className="sides" onSubmit={onSubmit}>
      <Field label="Base">
        <input
          name="base"
          list="sides"
          required
          autoComplete="off"
          defaultValue={base}
          placeholder="main"
        />
      </Field>
      <Field label="Head">
        <input
          name="head"
          list="sides"
          required
          autoComplete="off"
          defaultValue={head}
          placeholder="commit, branch, run:12, testbed:NAME"
        />
      </Field>
      <Field label="Threshold (%)">
        <input
          name="percent"
          type="number"
          min="0"
          step="any"
          defaultValue={threshold}
          placeholder="2"
        />
      </Field>
      <div className="row">
        <button type="submit" className="primary">
          Compare
        </button>
        <button
          type="button"
          disabled={!base}
          onClick={() => search.set({ base: head, head: base })}
        >
          Swap
        </button>
      </div>
      <SideSuggestions id="sides" />
    </form>
  );
}

function Verdict({ base, head }: { base: string; head: string }) {
  const percent = useSearch().get("percent");
  const { project, testbed } = useScope();
  const params = {
    query: { base, head, project, testbed, threshold: percent ? Number(percent) / 100 : undefined },
  };
  const { data: comparison, error } = useQuery({
    queryKey: ["compare", params],
    queryFn: () => reply(api.GET("/compare", { params })),
  });
  const markdown = useQuery({
    queryKey: ["compare", "markdown", params],
    queryFn: () => reply(api.GET("/compare.md", { params, parseAs: "text" })),
    enabled: Boolean(comparison),
  });
  if (!comparison) return error ? <Refusal error={error} /> : <Loading />;
  const [tone, headline] = OUTCOMES[comparison.outcome];
  return (
    <>
      <Notice tone={tone}>
        <div className="row">
          <div className="grow">
            <h2>{headline}</h2>
            <p>{comparison.summary}</p>
            <p className="muted small">
              {comparison.head}, against {comparison.base}
            </p>
          </div>
          {markdown.data && <CopyButton text={markdown.data} label="Copy as Markdown" />}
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
    <Page title="Compare" actions={<ScopeFilters />}>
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
