import { useEffect, useEffectEvent, useRef, useState } from "react";
import uPlot from "uplot";
import { selectByTouch } from "./touchSelection";
import "uplot/dist/uPlot.min.css";
import { useTheme } from "../ui/theme";
import { HistoryTip } from "./HistoryTip";
import { historyOptions, type Settings } from "./historyOptions";
import type { Scene } from "./paintHistory";
import { type Point, trendedValue } from "./timeline";
import { useWidth } from "./useWidth";

/** The first and last slot in view. */
export type Zoom = [number, number];

/** A click pins a point only after this, since a double click is to undo the zoom and no more. */
const DOUBLE_CLICK_MS = 300;

interface Props {
  label: string;
  height: number;
  settings: Settings;
  scene: Scene;
  zoom: Zoom;
  onZoom: (zoom: Zoom | null) => void;
  onPick: (point: Point) => void;
}

export function HistoryChart({ label, height, settings, scene, zoom, onZoom, onPick }: Props) {
  const [box, width] = useWidth();
  const plot = useRef<uPlot>(null);
  const [hovered, setHovered] = useState<{ slot: number; left: number }>();
  const latestScene = useRef(scene);
  const theme = useTheme();
  const { slots } = scene;

  const zoomToSelection = useEffectEvent((chart: uPlot) => {
    const { left, width: selected } = chart.select;
    const [from, to] = [chart.posToIdx(left), chart.posToIdx(left + selected)];
    chart.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (to > from) onZoom([from, to]);
  });
  const resetZoom = useEffectEvent(() => onZoom(null));
  const pickNearest = useEffectEvent((chart: uPlot, event: MouseEvent) => {
    const area = chart.over.getBoundingClientRect();
    const slot = slots[chart.posToIdx(event.clientX - area.left)];
    const distance = ({ value }: Point) =>
      Math.abs((value === null ? 0 : chart.valToPos(value, "y")) - event.clientY + area.top);
    const [nearest] = settings.lines
      .flatMap(({ index }) => slot?.points[index] ?? [])
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) onPick(nearest);
  });

  // Equal settings come as a new object on every render, and the theme is read from the page.
  const recipe = JSON.stringify([settings, theme]);
  useEffect(() => {
    if (!box.current) return;
    const options = historyOptions(JSON.parse(recipe)[0], () => latestScene.current);
    const setCursor = ({ cursor: { idx, left = 0 }, over }: uPlot) =>
      setHovered(idx == null ? undefined : { slot: idx, left: left + over.offsetLeft });
    const hooks = { ...options.hooks, setSelect: [zoomToSelection], setCursor: [setCursor] };
    const chart = new uPlot(
      { ...options, hooks, width: box.current.clientWidth, height },
      [],
      box.current,
    );
    let picking: number | undefined;
    chart.over.addEventListener("click", (event) => {
      clearTimeout(picking);
      if (event.detail < 2)
        picking = window.setTimeout(() => pickNearest(chart, event), DOUBLE_CLICK_MS);
    });
    chart.over.addEventListener("dblclick", () => resetZoom());
    selectByTouch(chart);
    plot.current = chart;
    return () => {
      clearTimeout(picking);
      chart.destroy();
    };
  }, [box, recipe, height]);

  const [from, to] = zoom;
  useEffect(() => {
    const chart = plot.current;
    if (!chart || width === 0) return;
    const { lines, log, order }: Settings = JSON.parse(recipe)[0];
    const drawable = (value: number | null) => (log && value !== null && value <= 0 ? null : value);
    const values = lines.map(({ index }) =>
      scene.slots.map(({ points }) => drawable(trendedValue(points[index]))),
    );
    const [min, max] = [scene.slots[from]?.x ?? 0, scene.slots[to]?.x ?? 0];
    const room =
      order === "commit" ? Math.max(0.5, (max - min) * 0.008) : (max - min) * 0.01 || 3600;
    latestScene.current = scene;
    chart.batch(() => {
      chart.setSize({ width, height });
      chart.setData([scene.slots.map(({ x }) => x), ...values], false);
      chart.setScale("x", { min: min - room, max: max + room });
    });
  }, [recipe, scene, from, to, width, height]);

  return (
    <div className="chart">
      <div ref={box} role="img" aria-label={label} style={{ height }} />
      {hovered && <HistoryTip scene={scene} settings={settings} {...hovered} width={width} />}
    </div>
  );
}
