import { type ReactNode, useMemo } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { type DataColumn, Figure } from "../../charts/Figure";
import { HistoryChart, type Zoom } from "../../charts/HistoryChart";
import type { Line } from "../../charts/historyOptions";
import { BAND_SIGMAS, type Scene } from "../../charts/paintHistory";
import { extent } from "../../charts/scales";
import { isFailure, type Order, type Point, type Slot, trendedValue } from "../../charts/timeline";
import { counted } from "../../format/quantity";
import { whichIsBetter } from "../../ui/Effect";
import { LineName } from "../../ui/Kernel";
import { MARKERS } from "./scene";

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
/** A baseline that would stretch the axis by more than this would flatten the steps. */
const MOST_STRETCH = 6;

function span(slots: Slot[], lines: Line[]): number {
  const [low, high] = extent(
    lines.flatMap(({ index }) => slots.flatMap(({ points }) => trendedValue(points[index]) ?? [])),
  );
  return Math.max(high - low, high * 0.05);
}

function Key({ scene }: { scene: Scene }) {
  const own = scene.slots.flatMap(({ points }) => points[0] ?? []);
  const marked = Object.entries(MARKERS).filter(([, letter]) =>
    scene.annotations.some(({ label }) => label === letter),
  );
  const entries: [sign: ReactNode, meaning: string, shown: boolean][] = [
    [<i key="band" className="band" />, `noise, ±${BAND_SIGMAS}σ`, scene.levels.length > 0],
    ["│", "detected step", scene.annotations.some(({ kind }) => kind !== "marker")],
    ["×", "failed", own.some(isFailure)],
    ["○", "excluded", own.some((point) => point.excluded)],
    ["□", "dirty tree", own.some((point) => point.dirty)],
    ...marked.map(([name, letter]): [ReactNode, string, boolean] => [
      letter || <i className="tick" />,
      name === "source" || name === "environment" ? `${name} changed` : name,
      true,
    ]),
  ];
  return entries.map(
    ([sign, meaning, shown]) =>
      shown && (
        <li key={meaning}>
          <strong>{sign}</strong> {meaning}
        </li>
      ),
  );
}

function columnsOf(lines: Line[], unit: string): DataColumn<Slot>[] {
  return [
    {
      title: "Time",
      value: ({ first }) => first.time,
      cell: ({ first }) => (
        <Link href={`/results/${first.resultId}`}>{new Date(first.time).toLocaleString()}</Link>
      ),
    },
    { title: "Commit", value: ({ first }) => first.sha },
    ...lines.map(({ index, label }) => ({
      title: label,
      unit,
      value: ({ points }: Slot) => points[index]?.value,
    })),
    { title: "Status", value: ({ points: [own] }) => (own?.excluded ? "excluded" : own?.status) },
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
    baseline && span(inView, lines) > MOST_STRETCH * span(inView, others) ? baseline : undefined;
  const stripIndex = apart?.index ?? 0;
  const stripScene = useMemo(
    () => ({ slots, line: stripIndex, levels: [], annotations: [] }),
    [slots, stripIndex],
  );
  const shared = { zoom: [from, to] as Zoom, onZoom, onPick };
  const thinned =
    history.total > history.values.length
      ? `, thinned to ${history.values.length.toLocaleString("en-US")}`
      : "";
  const steps = scene.annotations.filter(({ kind }) => kind !== "marker").length;
  return (
    <Figure
      name={`history-${history.series_id}`}
      title={title}
      note={`${counted(history.total, "point")}${thinned}; ${whichIsBetter(history.direction)}`}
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
          label={`History chart with ${counted(steps, "detected step")}`}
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
        <ul className="legend" aria-label="Legend">
          {lines.map((line) => (
            <li key={line.index}>
              <LineName label={line.label} look={line.look} />
              {line === apart && "on its own scale"}
            </li>
          ))}
          <Key scene={scene} />
          <li className="push wide-only">Drag to zoom, click to pin</li>
        </ul>
      </div>
    </Figure>
  );
}
