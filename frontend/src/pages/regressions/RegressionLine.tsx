import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { shownState } from "../../api/regressions";
import { dotted, seriesName } from "../../format/names";
import { briefParams } from "../../format/params";
import { counted, quantity } from "../../format/quantity";
import { Badge, StateBadge } from "../../ui/Badge";
import { Commit } from "../../ui/Commit";
import { Effect } from "../../ui/Effect";
import { LongName } from "../../ui/Kernel";
import { When } from "../../ui/When";

export function ChangeSize({ change }: { change: Schemas["Change"] }) {
  const { effect, series, failure } = change;
  return effect === null ? (
    <strong className="bad">{failure}</strong>
  ) : (
    <Effect effect={effect} direction={series.direction} unit={series.unit} />
  );
}

export function beforeAndAfter({ before, after, series }: Schemas["Change"]): string {
  return `${quantity(before, series.unit)} → ${after === null ? "no result" : quantity(after, series.unit)}`;
}

/** One regression in a list, by its gravest change. */
export function RegressionLine({
  regression,
  children,
}: {
  regression: Schemas["Regression"];
  children?: ReactNode;
}) {
  const [gravest] = regression.changes;
  const { bad } = regression.range;
  return (
    <li className="regression">
      {children}
      <div>
        <div className="what">
          <Link href={`/regressions/${regression.id}`}>
            <LongName name={gravest ? seriesName(gravest.series) : regression.title} />
          </Link>
          {regression.change_count > 1 && (
            <span className="muted nowrap">
              and {counted(regression.change_count - 1, "more", "more")}
            </span>
          )}
        </div>
        <div className="size">{gravest && <ChangeSize change={gravest} />}</div>
        <div className="where muted small clip">
          {gravest && dotted(briefParams(gravest.series.params), gravest.series.testbed)}
        </div>
        <div className="values muted small nowrap">{gravest && beforeAndAfter(gravest)}</div>
        <div className="origin">
          {bad.sha ? <Commit sha={bad.sha} subject={bad.subject} /> : `run ${bad.run_id}`}
        </div>
        <div className="when muted small">
          <When time={bad.started_at} />
        </div>
        <div className="state">
          <Badge>cause: {regression.cause}</Badge>
          <StateBadge state={shownState(regression)} />
        </div>
      </div>
    </li>
  );
}
