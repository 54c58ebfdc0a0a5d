import { type ReactNode, useMemo } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { type DataColumn, Figure } from "../../charts/Figure";
import { HistoryChart, type Zoom } from "../../charts/HistoryChart";
import type { Line } from "../../charts/historyOptions";
import type { Scene } from "../../charts/paintHistory";
import { extent } from "../../charts/scales";
import { type Order, type Point, type Slot, trendedValue } from "../../charts/timeline";
import { moment } from "../../format/dates";
import { counted, quantity } from "../../format/quantity";
import { marked } from "../../format/share";
import { whichIsBetter } from "../../ui/Effect";
import { NotDrawn, ShareOfLimit } from "../../ui/ShareOfLimit";
import { Legend } from "./Legend";

interface Props {
  title: ReactNode;
  history: Schemas["History"];
  scene: Scene;
  lines: Line[];
  /** The line that may be moved to a strip of its own. */
  baseline?: Line;
  order: Order;
  log: boolean;
  height: number;
  zoom: Zoom | null;
  onZoom: (zoom: Zoom | null) => void;
  onPick: (point: Point) => void;
}

const STRIP_HEIGHT = 84;
/** A baseline that would stretch the axis by more than this would flatten the changes. */
const MAX_STRETCH = 6;

function span(slots: Slot[], lines: Line[]): number {
  const [low, high] = extent(
    lines.flatMap(({ index }) => slots.flatMap(({ points }) => trendedValue(points[index]) ?? [])),
  );
  return Math.max(high - low, high * 0.05);
}

function columnsOf(lines: Line[], unit: string): DataColumn<Slot>[] {
  return [
    {
      title: "Measured",
      value: ({ first }) => first.measuredAt,
      cell: ({ first }) => (
        <Link href={`/results/${first.resultId}`}>{moment(first.measuredAt)}</Link>
      ),
    },
    { title: "Commit", value: ({ first }) => first.sha },
    ...lines.map(({ index, label }) => ({
      title: label,
      unit,
      value: ({ points }: Slot) => {
        const { value, caveat } = points[index] ?? {};
        return caveat ? marked(String(value), caveat) : value;
      },
      cell: ({ points }: Slot) => {
        const { value, caveat } = points[index] ?? {};
        if (caveat) return <ShareOfLimit share={value} caveat={caveat} />;
        return value != null && quantity(value, unit);
      },
    })),
    ...lines.map(({ index, label }) => ({
      title: index === 0 ? "Status" : `Status of ${label}`,
      value: ({ points }: Slot) => (points[index]?.excluded ? "excluded" : points[index]?.status),
    })),
    {
      title: "Committed",
      value: ({ first }) => first.sha && first.time,
      cell: ({ first }) => first.sha && moment(first.time),
    },
    { title: "Subject", value: ({ first }) => first.subject },
  ];
}

export function HistoryFigure({
  title,
  history,
  scene,
  lines,
  baseline,
  order,
  log,
  height,
  zoom,
  onZoom,
  onPick,
}: Props) {
  const { slots } = scene;
  const { unit } = history;
  const [from, to] = zoom ?? [0, slots.length - 1];
  const inView = slots.slice(from, to + 1);
  const others = lines.filter((line) => line !== baseline);
  const apart =
    baseline && span(inView, lines) > MAX_STRETCH * span(inView, others) ? baseline : undefined;
  const stripScene = useMemo(() => ({ slots, levels: [], annotations: [] }), [slots]);
  const shared = { zoom: [from, to] as Zoom, onZoom, onPick };
  const thinned =
    history.total > history.values.length
      ? `, thinned to ${history.values.length.toLocaleString("en-US")}`
      : "";
  const caveats = inView.flatMap(({ points }) => points.flatMap((point) => point?.caveat ?? []));
  const least = caveats.includes("lower_bound") ? "; with no count of FLOPs, a lower bound" : "";
  const changes = scene.annotations.filter(({ kind }) => kind !== "marker").length;
  return (
    <Figure
      name={`history-${history.series_id}`}
      title={title}
      note={`${counted(history.total, "point")}${thinned}; ${whichIsBetter(history.direction)}${least}`}
      actions={
        zoom && (
          <button type="button" className="quiet" onClick={() => onZoom(null)}>
            Reset zoom
          </button>
        )
      }
      rows={inView}
      columns={columnsOf(lines, unit)}
    >
      <div className="stack tight">
        <HistoryChart
          {...shared}
          label={`History chart with ${counted(changes, "detected change")}`}
          height={height}
          scene={scene}
          settings={{ lines: apart ? others : lines, unit, order, log }}
        />
        {apart && (
          <HistoryChart
            {...shared}
            label={`${apart.label}, on its own scale`}
            height={STRIP_HEIGHT}
            scene={stripScene}
            settings={{ lines: [apart], unit, order, log, strip: true }}
          />
        )}
        <Legend scene={scene} lines={lines} apart={apart} />
        <NotDrawn count={caveats.filter((caveat) => caveat === "implausible").length} />
      </div>
    </Figure>
  );
}
