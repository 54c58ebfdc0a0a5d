import { memo } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { kernelStyle } from "../../charts/kernelStyles";
import { Sparkline } from "../../charts/Sparkline";
import { dotted } from "../../format/names";
import { briefParams, describeParams, sharedParams, withoutParams } from "../../format/params";
import { quantity } from "../../format/quantity";
import { Badge, StateBadge } from "../../ui/Badge";
import { whichIsBetter } from "../../ui/Effect";
import { Kernel, LongName } from "../../ui/Kernel";
import { ShareOfLimit } from "../../ui/ShareOfLimit";
import { withQuery } from "../../ui/useSearch";
import { isComparable } from "../operation/cases";
import { useScope } from "../ScopeFilters";

type Series = Schemas["Series"];

const TRAITS = ["metric", "method", "testbed"] as const;

interface TileProps {
  series: Series;
  /** What sets it apart from the others of its group. */
  params: string;
  origin: string;
  href: string;
}

const Tile = memo(function Tile({ series, params, origin, href }: TileProps) {
  const { latest, baseline } = series;
  const share = latest?.rates?.share;
  const against =
    series.baseline_id === series.id
      ? "baseline"
      : latest?.vs_baseline && `${quantity(latest.vs_baseline, "ratio")} ${baseline}`;
  return (
    <Link className="tile" href={href}>
      <Kernel name={series.kernel} />
      {[params, origin].map(
        (caption, line) =>
          caption && (
            <span key={line} className="muted small">
              <LongName name={caption} />
            </span>
          ),
      )}
      <div className="trend">
        {latest?.value === null ? (
          <StateBadge state={latest.status} />
        ) : (
          <strong className="clip" title={whichIsBetter(series.direction)}>
            {quantity(latest?.value, series.unit)}
          </strong>
        )}
        <Sparkline values={series.sparkline} colour={kernelStyle(series.kernel).colour} />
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
          share != null && (
            <span className="muted nowrap">
              <ShareOfLimit share={share} caveat={latest?.share_caveat} /> of limit
            </span>
          )
        )}
      </div>
    </Link>
  );
});

/** What all of a group's series have in common is said once, in its heading. */
function Group({ members }: { members: Series[] }) {
  const scope = useScope();
  const shared = sharedParams(members.map(({ params }) => params));
  const [first] = members;
  const { operation, project } = first ?? {};
  const varying = TRAITS.filter((trait) => members.some((each) => each[trait] !== first?.[trait]));
  const testbed = varying.includes("testbed") ? undefined : first?.testbed;
  const common = dotted(
    project !== "default" && `project ${project}`,
    describeParams(shared),
    testbed,
    !varying.includes("metric") && `${first?.metric}, ${whichIsBetter(first?.direction)}`,
  );
  return (
    <section className="stack tight">
      <div className="row group">
        <h3 className="clip">{operation || "No operation"}</h3>
        <span className="muted small wrap">{common}</span>
        {operation && members.some(isComparable) && (
          <Link
            className="push small"
            href={withQuery("/operations", {
              name: operation,
              project,
              testbed,
              branch: scope.branch ?? first?.branch,
            })}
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
              params={briefParams(withoutParams(series.params, shared))}
              origin={dotted(...varying.map((trait) => series[trait]))}
              href={withQuery(`/series/${series.id}`, { branch: scope.branch })}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function SeriesGrid({ series }: { series: Series[] }) {
  const groups = Map.groupBy(series, ({ operation, project }) =>
    JSON.stringify([operation, project]),
  );
  return [...groups].map(([key, members]) => <Group key={key} members={members} />);
}
