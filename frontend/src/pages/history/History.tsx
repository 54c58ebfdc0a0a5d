import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { Link, Redirect } from "wouter";
import type { Schemas } from "../../api/client";
import { historyQuery, type Measure, seriesQuery, useChanges } from "../../api/series";
import type { Zoom } from "../../charts/HistoryChart";
import type { Slot } from "../../charts/timeline";
import { dotted, seriesName } from "../../format/names";
import { describeParams } from "../../format/params";
import { Badge } from "../../ui/Badge";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { useSearch, withQuery } from "../../ui/useSearch";
import { isComparable, keyOf } from "../operation/cases";
import { useScope } from "../ScopeFilters";
import { EditSeries } from "./EditSeries";
import { Events, OverlayRemarks } from "./Events";
import { HistoryControls } from "./HistoryControls";
import { HistoryFigure } from "./HistoryFigure";
import { MergedSeries } from "./Merge";
import { useOverlays } from "./Overlays";
import { PointCard } from "./PointCard";
import { StackedHistory } from "./StackedHistory";
import { sceneOf } from "./scene";
import { useLines } from "./useLines";

interface Props {
  series: Schemas["Series"];
  history: Schemas["History"];
}

/** The URL names the runs at a zoom's ends, so that a link still shows them after a backfill. */
function useZoom(slots: Slot[]): [Zoom | null, (zoom: Zoom | null) => void] {
  const search = useSearch();
  const slotOf = (name: string) =>
    search.get(name)
      ? slots.findIndex(({ points }) =>
          points.some((point) => String(point?.runId) === search.get(name)),
        )
      : -1;
  const [from, to] = [slotOf("from"), slotOf("to")];
  const setZoom = (zoom: Zoom | null) =>
    search.set({
      from: zoom && slots[zoom[0]]?.first.runId,
      to: zoom && slots[zoom[1]]?.first.runId,
    });
  return [from >= 0 && to > from ? [from, to] : null, setZoom];
}

function Charted({ series, history }: Props) {
  const search = useSearch();
  const order = search.get("by") === "date" ? "date" : "commit";
  const changes = useChanges(series.id).data;
  const baselineId =
    search.get("baseline") === "off" || history.measure === "vs_baseline"
      ? null
      : series.baseline_id;
  const ids = [...new Set([baselineId ?? series.id, ...useOverlays()])].filter(
    (id) => id !== series.id,
  );
  const { lines, histories, baseline } = useLines(series, history, ids, useScope().branch);
  const pointId = Number(search.get("point")) || history.result_ids.at(-1) || 0;
  const unpinned = useMemo(
    () => sceneOf([history, ...histories], changes, order),
    [history, histories, changes, order],
  );
  const scene = useMemo(() => {
    const lineIn = ({ points }: Slot) => points.findIndex((point) => point?.resultId === pointId);
    const slot = unpinned.slots.findIndex((each) => lineIn(each) >= 0);
    const found = unpinned.slots[slot];
    return { ...unpinned, pinned: found && { slot, line: lineIn(found) } };
  }, [unpinned, pointId]);
  const [zoom, setZoom] = useZoom(scene.slots);
  if (history.total === 0)
    return (
      <Empty title={`No points on ${history.branch}`}>
        This series has not been measured on that branch.
      </Empty>
    );
  const label =
    history.measures.find(({ name }) => name === history.measure)?.label ?? history.measure;
  return (
    <div className="with-middle-aside">
      <HistoryFigure
        {...{ history, scene, lines, baseline, order, zoom }}
        title={label.charAt(0).toUpperCase() + label.slice(1)}
        log={search.get("scale") === "log"}
        height={innerWidth > 720 ? 380 : 280}
        onZoom={setZoom}
        onPick={({ resultId }) => search.set({ point: resultId })}
      />
      <PointCard id={pointId} isLatest={pointId === history.result_ids.at(-1)} />
      <div className="stack">
        {series.kernel === "GPU time" && <StackedHistory id={series.id} branch={history.branch} />}
        <Events history={history} changes={changes} />
        <OverlayRemarks lines={lines} histories={histories} />
        <MergedSeries series={series} />
        <EditSeries series={series} />
      </div>
    </div>
  );
}

export function History({ id }: { id: number }) {
  const { branch } = useScope();
  const measure = (useSearch().get("measure") || undefined) as Measure | undefined;
  const history = useQuery({
    ...historyQuery(id, { branch, measure }),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={useQuery(seriesQuery(id))}>
      {(series) =>
        series.id !== id ? (
          <Redirect to={`/series/${series.id}${location.search}`} replace />
        ) : (
          <Page
            title={seriesName(series)}
            about={
              <>
                {series.backend === "cpu" && <Badge>CPU</Badge>}
                <span>
                  {dotted(
                    describeParams(series.params),
                    series.testbed,
                    `project ${series.project}`,
                    series.method,
                  )}
                </span>
              </>
            }
            actions={
              isComparable(series) && (
                <Link
                  className="button"
                  href={withQuery("/operations", {
                    name: series.operation,
                    project: series.project,
                    testbed: series.testbed,
                    branch: branch ?? series.branch,
                    case: keyOf(series.params),
                  })}
                >
                  Ladder and roofline
                </Link>
              )
            }
          >
            <Loaded query={history}>
              {(loaded) => (
                <>
                  <HistoryControls series={series} history={loaded} />
                  <Charted series={series} history={loaded} />
                </>
              )}
            </Loaded>
          </Page>
        )
      }
    </Loaded>
  );
}
