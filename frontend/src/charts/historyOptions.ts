import uPlot from "uplot";
import { tickLabels } from "../format/quantity";
import { type KernelStyle, resolveColour } from "./kernelStyles";
import { paintAnnotations, paintBand, paintPoints, readPalette, type Scene } from "./paintHistory";
import { logScale } from "./scales";
import type { Order, Slot } from "./timeline";

export interface Line {
  /** Its place in each slot's points. */
  index: number;
  label: string;
  style: KernelStyle;
}

export interface Settings {
  lines: Line[];
  unit: string;
  order: Order;
  log: boolean;
  /** A strip under another chart, which shares that chart's horizontal axis. */
  strip?: boolean;
}

/** The axis spans at least this share of the level, so that faint noise does not look like a storm. */
const MIN_SPREAD = 0.02;
const WHOLE_STEPS = [1, 10, 100, 1000, 10_000].flatMap((decade) => [
  decade,
  2 * decade,
  5 * decade,
]);

function verticalRange(low: number | null, high: number | null, log: boolean): [number, number] {
  if (low === null || high === null) return [1, 10];
  if (log) {
    const room = Math.max((high / low) ** 0.08, 1 + MIN_SPREAD / 2);
    return [low / room, high * room];
  }
  const room = Math.max((high - low) * 0.1, (Math.abs(high) * MIN_SPREAD - (high - low)) / 2) || 1;
  return [low >= 0 ? Math.max(0, low - room) : low - room, high + room];
}

export function slotName({ first }: Slot): string {
  return first.sha?.slice(0, 7) ?? `run ${first.runId}`;
}

export function historyOptions(
  settings: Settings,
  scene: () => Scene,
): Omit<uPlot.Options, "width" | "height"> {
  const { lines, unit, order, log, strip } = settings;
  const palette = readPalette(lines[0]?.style.colour ?? "");
  const axis = {
    stroke: palette.marker,
    font: `11px ${getComputedStyle(document.body).fontFamily}`,
    ticks: { show: false },
  };
  const names: uPlot.Axis.Values = (_, ticks) =>
    ticks.map((tick) => {
      const slot = scene().slots[tick];
      return slot ? slotName(slot) : "";
    });
  return {
    padding: strip ? [8, 16, 8, 0] : [24, 16, 0, 0],
    legend: { show: false },
    cursor: {
      y: false,
      drag: { x: true, y: false, setScale: false, dist: 6 },
      bind: { dblclick: () => null },
    },
    scales: {
      x: { time: order === "date" },
      y: { distr: log ? 3 : 1, range: (_, low, high) => verticalRange(low, high, log) },
    },
    axes: [
      {
        ...axis,
        show: !strip,
        grid: { show: false },
        gap: 20,
        size: order === "date" ? 52 : 36,
        ...(order === "commit" && { space: 90, incrs: WHOLE_STEPS, values: names }),
      },
      {
        ...axis,
        size: 68,
        space: strip ? 22 : 40,
        grid: { stroke: palette.rule, width: 1 },
        values: (_, ticks) => tickLabels(ticks, unit),
        ...(log && {
          splits: (_, __, low, high) => logScale(low, high, strip ? 3 : 8).ticks,
          filter: (_, ticks) => ticks,
        }),
      },
    ],
    series: [
      {},
      ...lines.map(({ style }) => {
        const colour = resolveColour(style.colour);
        const dash = style.dash?.map((length) => length * uPlot.pxRatio);
        return {
          stroke: colour,
          width: 1.5,
          dash,
          spanGaps: true,
          points: { size: 5, fill: colour, space: 7 },
        };
      }),
    ],
    hooks: {
      drawAxes: [(plot) => paintBand(plot, scene(), palette)],
      draw: [
        (plot) => paintAnnotations(plot, scene(), palette),
        (plot) =>
          paintPoints(
            plot,
            scene(),
            lines.map(({ index }) => index),
            palette,
          ),
      ],
    },
  };
}
