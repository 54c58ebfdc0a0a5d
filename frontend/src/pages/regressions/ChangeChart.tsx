import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { Link, useLocation } from "wouter";
import type { Schemas } from "../../api/client";
import { historyQuery, seriesQuery, useChanges } from "../../api/series";
import type { Zoom } from "../../charts/HistoryChart";
import { dotted } from "../../format/names";
import { briefParams } from "../../format/params";
import { Loaded } from "../../ui/Loaded";
import { HistoryFigure } from "../history/HistoryFigure";
import { sceneOf } from "../history/scene";
import { useLines } from "../history/useLines";

type Change = Schemas["Change"];

const POINTS_AROUND = 40;

function Around({
  change,
  series,
  history,
}: {
  change: Change;
  series: Schemas["Series"];
  history: Schemas["History"];
}) {
  const [, navigate] = useLocation();
  const changes = useChanges(series.id).data;
  const beside =
    series.baseline_id !== null && series.baseline_id !== series.id ? [series.baseline_id] : [];
  const { lines, histories, baseline } = useLines(series, history, beside);
  const scene = useMemo(
    () => sceneOf([history, ...histories], changes, "commit"),
    [history, histories, changes],
  );
  const firstBad = scene.slots.findIndex(
    ({ points }) => points[0]?.resultId === change.after_result_id,
  );
  const [chosen, setChosen] = useState<Zoom | null>();
  const last = scene.slots.length - 1;
  const around: Zoom = [
    Math.max(0, firstBad - POINTS_AROUND),
    Math.min(last, firstBad + POINTS_AROUND),
  ];
  const initial = around[1] - around[0] < last ? around : null;
  return (
    <HistoryFigure
      {...{ history, scene, lines, baseline }}
      title={
        <Link href={`/series/${series.id}?point=${change.after_result_id}`}>
          {dotted(
            `${series.kernel} ${briefParams(series.params)}`.trim(),
            series.metric !== "time" && series.metric,
            change.series.testbed,
          )}
        </Link>
      }
      order="commit"
      log={false}
      height={250}
      zoom={chosen === undefined ? initial : chosen}
      onZoom={setChosen}
      onPick={({ resultId }) => navigate(`/series/${series.id}?point=${resultId}`)}
    />
  );
}

export function ChangeChart({ change }: { change: Change }) {
  const series = useQuery(seriesQuery(change.series.id));
  const history = useQuery(historyQuery(change.series.id));
  return (
    <Loaded query={series}>
      {(loaded) => (
        <Loaded query={history}>
          {(points) => <Around change={change} series={loaded} history={points} />}
        </Loaded>
      )}
    </Loaded>
  );
}
