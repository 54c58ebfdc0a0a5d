import { memo } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { lookOf } from "../../charts/looks";
import { groupBy } from "../../charts/measurement";
import { Sparkline } from "../../charts/Sparkline";
import { briefParams, describeParams, sharedParams, withoutParams } from "../../format/params";
import { percent, quantity } from "../../format/quantity";
import { Badge, StateBadge } from "../../ui/Badge";
import { whichIsBetter } from "../../ui/Effect";
import { Kernel, LongName } from "../../ui/Kernel";
import { withQuery } from "../../ui/useSearch";
import { useScope } from "../ScopeFilters";

type Series = Schemas["Series"];

const Tile = memo(function Tile({
  series,
  caption,
  href,
}: {
  series: Series;
  caption: string;
  href: string;
}) {
  const { latest, baseline } = series;
  const share = latest?.rates?.share;
  const against =
    series.baseline_id === series.id
      ? "baseline"
      : latest?.vs_baseline && `${quantity(latest.vs_baseline, "ratio")} ${baseline}`;
  return (
    <Link className="tile" href={href}>
      <Kernel name={series.kernel} />
      {caption && (
        <span className="muted small">
          <LongName name={caption} />
        </span>
      )}
      <div className="trend">
        {latest?.value === null ? (
          <StateBadge state={latest.status} />
        ) : (
          <strong className="clip" title={whichIsBetter(series.direction)}>
            {quantity(latest?.value, series.unit)}
          </strong>
        )}
        <Sparkline values={series.sparkline} colour={lookOf(series.kernel).colour} />
      </div>
      <div className="small">
        <span
          className="clip"
          title={against ? "Speed against the baseline: above 1× is faster" : undefined}
        >
          {against}
        </span>
        {series.backend === "cpu" ? (
          <Badge>CPU</Badge>
        ) : (
          share != null && <span className="muted nowrap">{percent(share)} of limit</span>
        )}
      </div>
    </Link>
  );
});

/** An imported file's operation is often just a folder of unrelated benchmarks. */
export function isComparable({ baseline, latest }: Series): boolean {
  return Boolean(baseline || latest?.rates);
}

/** What all of a group's series have in common is said once, in its heading. */
function Group({ operation, members }: { operation: string; members: Series[] }) {
  const scope = useScope();
  const shared = sharedParams(members.map(({ params }) => params));
  const traits = (["metric", "project", "method", "testbed"] as const).map((trait) => ({
    trait,
    varies: members.some((each) => each[trait] !== members[0]?.[trait]),
  }));
  const caption = (series: Series) =>
    [
      briefParams(withoutParams(series.params, shared)),
      ...traits.map(({ trait, varies }) => varies && series[trait]),
    ]
      .filter(Boolean)
      .join(" · ");
  const [first] = members;
  const isCommon = (name: string) => traits.some(({ trait, varies }) => trait === name && !varies);
  const common = [
    describeParams(shared),
    isCommon("testbed") && first?.testbed,
    isCommon("metric") && `${first?.metric}, ${whichIsBetter(first?.direction)}`,
  ];
  return (
    <section className="stack tight">
      <div className="row group">
        <h3 className="clip">{operation || "No operation"}</h3>
        <span className="muted small wrap">{common.filter(Boolean).join(" · ")}</span>
        {operation && members.some(isComparable) && (
          <Link
            className="push small"
            href={withQuery("/operations", { name: operation, ...scope })}
          >
            Ladder and roofline
          </Link>
        )}
      </div>
      <ul className="tiles">
        {members.map((series) => (
          <li key={series.id}>
            <Tile
              series={series}
              caption={caption(series)}
              href={withQuery(`/series/${series.id}`, { branch: scope.branch })}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function SeriesGrid({ series }: { series: Series[] }) {
  return groupBy(series, ({ operation }) => operation ?? "").map(([operation, members]) => (
    <Group key={operation} operation={operation} members={members} />
  ));
}
