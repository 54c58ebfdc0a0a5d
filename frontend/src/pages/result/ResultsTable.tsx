import type { ComponentProps } from "react";
import type { Schemas } from "../../api/client";
import { dotted } from "../../format/names";
import { briefParams, sharedParams, withoutParams } from "../../format/params";
import { percent, quantity } from "../../format/quantity";
import { StateBadge } from "../../ui/Badge";
import { KernelCell } from "../../ui/Kernel";
import { PagedTable } from "../../ui/PagedTable";
import { ServerText } from "../../ui/ServerText";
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
      cell: (result) => percent(result.rates?.share),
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

export function ResultsTable({ query }: Pick<ComponentProps<typeof PagedTable<Result>>, "query">) {
  return (
    <>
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
