import type { ComponentProps } from "react";
import type { Schemas } from "../../api/client";
import { dotted } from "../../format/names";
import { briefParams, sharedParams, withoutParams } from "../../format/params";
import { quantity } from "../../format/quantity";
import { StateBadge } from "../../ui/Badge";
import { KernelCell } from "../../ui/Kernel";
import { Message } from "../../ui/Notice";
import { PagedTable } from "../../ui/PagedTable";
import { Panel } from "../../ui/Panel";
import { ServerText } from "../../ui/ServerText";
import { ShareOfLimit } from "../../ui/ShareOfLimit";
import type { Column } from "../../ui/Table";
import { Answers } from "./Findings";

type Result = Schemas["StoredResult"];

function columnsFor(results: Result[]): Column<Result>[] {
  const varies = (trait: "variant" | "testbed" | "metric") =>
    results.some((result) => result[trait] !== results[0]?.[trait]);
  const traits = (["metric", "variant", "testbed"] as const).filter(varies);
  const shared = sharedParams(results.map(({ params }) => params));
  const hasOneCase = results.every(({ params }) => !briefParams(withoutParams(params, shared)));
  const caseOf = (result: Result) =>
    dotted(
      result.operation,
      briefParams(hasOneCase ? result.params : withoutParams(result.params, shared)),
      ...traits.map((trait) => result[trait]),
    );
  const remark = (result: Result) =>
    result.message ?? result.findings.find(({ question }) => !question)?.message;
  const columns: (Column<Result> | false)[] = [
    {
      title: "Kernel",
      className: "name",
      cell: (result) => (
        <KernelCell name={result.kernel} href={`/results/${result.id}`} about={caseOf(result)} />
      ),
    },
    {
      title: results.every(({ metric }) => metric === "time") ? "Time" : "Value",
      className: "number",
      cell: (result) => <strong>{quantity(result.value, result.unit)}</strong>,
    },
    { title: "Status", cell: (result) => <StateBadge state={result.status} /> },
    results.some((result) => result.vs_baseline) && {
      title: "vs baseline",
      className: "number",
      cell: (result) => quantity(result.vs_baseline, "ratio"),
    },
    results.some((result) => result.rates?.share) && {
      title: "Share of limit",
      className: "number wide-only",
      cell: ({ rates, share_caveat }) => (
        <ShareOfLimit share={rates?.share} caveat={share_caveat} />
      ),
    },
    results.some(remark) && {
      title: "Finding",
      className: "prose wide-only",
      cell: (result) => (
        <span className="two-lines muted">
          <ServerText text={remark(result) ?? ""} />
        </span>
      ),
    },
  ];
  return columns.filter((column) => column !== false);
}

const MAX_FAILURES = 5;

/** In full, and once for all the cases of a kernel that fail in the same words. */
function Failures({ results }: { results: Result[] }) {
  const failed = results.filter(
    ({ status, message }) => message && (status === "error" || status === "incorrect"),
  );
  const alike = Map.groupBy(failed, ({ kernel, message }) => JSON.stringify([kernel, message]));
  return [...alike.values()].slice(0, MAX_FAILURES).map(
    ([first, ...others]) =>
      first && (
        <Panel
          key={first.id}
          title={`${first.kernel} ${first.status === "error" ? "failed" : "is incorrect"}`}
          note={dotted(briefParams(first.params), others.length > 0 && `and ${others.length} more`)}
        >
          <Message text={first.message} />
        </Panel>
      ),
  );
}

export function ResultsTable({ query }: Pick<ComponentProps<typeof PagedTable<Result>>, "query">) {
  return (
    <>
      <Failures results={query.data ?? []} />
      <Answers results={query.data ?? []} />
      <PagedTable
        title="Results"
        query={query}
        columns={columnsFor(query.data ?? [])}
        empty="There are no results."
      />
    </>
  );
}
