import { useQueries } from "@tanstack/react-query";
import type { Schemas } from "../../api/client";
import { historyQuery, seriesQuery } from "../../api/series";
import type { Line } from "../../charts/historyOptions";
import { distinctStyles } from "../../charts/kernelStyles";
import { dotted } from "../../format/names";
import { briefParams, sharedParams, withoutParams } from "../../format/params";

type Series = Schemas["Series"];

function dataOf<Data>(results: { data?: Data }[]) {
  return results.map(({ data }) => data);
}

/** A series' name, with whatever sets it apart from the chart's subject. */
export function labelBeside(subject: Series, other: Series): string {
  const params = briefParams(
    withoutParams(other.params, sharedParams([subject.params, other.params])),
  );
  const traits = (["operation", "testbed", "project", "method"] as const)
    .filter((trait) => other[trait] !== subject[trait])
    .map((trait) => other[trait]);
  const origin =
    other.kernel === subject.kernel &&
    other.builtin !== subject.builtin &&
    (other.builtin ? "built-in" : "yours");
  return dotted(other.kernel, origin, params, ...traits);
}

/** The lines of a chart: its subject, then each of `ids` once it has loaded. */
export function useLines(
  subject: Series,
  history: Schemas["History"],
  ids: number[],
  branch?: string,
) {
  const series = useQueries({ queries: ids.map((id) => seriesQuery(id)), combine: dataOf });
  const histories = useQueries({
    queries: ids.map((id) => historyQuery(id, { branch, measure: history.measure })),
    combine: dataOf,
  });
  const loaded = series.flatMap((each, at) =>
    each && histories[at]?.unit === history.unit ? { series: each, index: at + 1 } : [],
  );
  const all = [{ series: subject, index: 0 }, ...loaded];
  const styles = distinctStyles(all.map((each) => each.series.kernel));
  const lines = all.flatMap((each, at): Line[] =>
    styles[at]
      ? [{ index: each.index, label: labelBeside(subject, each.series), style: styles[at] }]
      : [],
  );
  return {
    lines,
    histories,
    baseline: lines.find(({ index }) => index > 0 && ids[index - 1] === subject.baseline_id),
  };
}
