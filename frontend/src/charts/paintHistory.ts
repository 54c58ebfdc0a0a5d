import uPlot from "uplot";
import { resolveColour } from "./kernelStyles";
import { isFailure, type Level, type Point, type Slot } from "./timeline";

/** Something that happened at a slot: a detected change, or a marker with its letter. */
export interface Annotation {
  slot: number;
  kind: "worse" | "better" | "change" | "marker";
  label: string;
  description: string;
}

export interface Scene {
  slots: Slot[];
  levels: Level[];
  annotations: Annotation[];
  pinned?: { slot: number; line: number };
}

export const BAND_SIGMAS = 2;
const HALF_CHARACTER = 3.5;

export function readPalette(lineColour: string) {
  const token = (name: string) => resolveColour(`var(--${name})`);
  return {
    line: resolveColour(lineColour),
    worse: token("bad"),
    better: token("good"),
    change: token("text"),
    marker: token("muted"),
    panel: token("panel"),
    sunken: token("sunken"),
    rule: token("rule"),
  };
}

type Palette = ReturnType<typeof readPalette>;

/** Runs `paint` in CSS pixels, with the origin at the top left of the plotting area. */
function inPlot(
  plot: uPlot,
  paint: (canvas: CanvasRenderingContext2D, width: number, height: number) => void,
): void {
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.translate(bbox.left, bbox.top);
  ctx.scale(uPlot.pxRatio, uPlot.pxRatio);
  ctx.setLineDash([]);
  paint(ctx, bbox.width / uPlot.pxRatio, bbox.height / uPlot.pxRatio);
  ctx.restore();
}

function xOf(plot: uPlot, slot: number): number {
  return plot.valToPos(plot.data[0][slot] ?? NaN, "x");
}

/** Halfway to the slot before: where a change took place. */
function edgeOf(plot: uPlot, slot: number): number {
  const last = plot.data[0].length - 1;
  return (xOf(plot, Math.max(slot - 1, 0)) + xOf(plot, Math.min(slot, last))) / 2;
}

export function paintBand(plot: uPlot, scene: Scene, palette: Palette): void {
  inPlot(plot, (canvas, width, height) => {
    canvas.beginPath();
    canvas.rect(0, 0, width, height);
    canvas.clip();
    canvas.fillStyle = palette.line;
    canvas.globalAlpha = 0.14;
    for (const { from, to, median, sigma } of scene.levels) {
      const top = plot.valToPos(median + BAND_SIGMAS * sigma, "y");
      const bottom = plot.valToPos(
        Math.max(median - BAND_SIGMAS * sigma, plot.scales.y?.min ?? 0),
        "y",
      );
      const left = edgeOf(plot, from);
      canvas.fillRect(left, top, edgeOf(plot, to + 1) - left, bottom - top);
    }
  });
}

export function paintAnnotations(plot: uPlot, scene: Scene, palette: Palette): void {
  inPlot(plot, (canvas, width, height) => {
    canvas.font = `600 11px ${getComputedStyle(document.body).fontFamily}`;
    canvas.textAlign = "center";
    canvas.textBaseline = "middle";
    // The first label to want a place keeps it, so the list's order is their rank.
    const taken = {
      marker: new Uint8Array(Math.ceil(width) + 100),
      step: new Uint8Array(Math.ceil(width) + 100),
    };
    for (const { slot, kind, label } of scene.annotations) {
      const row = kind === "marker" ? "marker" : "step";
      const x = Math.round(row === "marker" ? xOf(plot, slot) : edgeOf(plot, slot));
      if (!(x >= 0 && x <= width)) continue;
      canvas.fillStyle = palette[kind];
      if (row === "step") canvas.fillRect(x, -6, 1, height + 6);
      else canvas.fillRect(x, height - 3, 1, 6);
      if (!label) continue;
      const half = label.length * HALF_CHARACTER + 2;
      const placeAt = (centre: number) =>
        taken[row].subarray(Math.max(0, centre - half), centre + half);
      const offsets = row === "step" ? [0, -half, half] : [0];
      const centre = offsets
        .map((offset) => Math.min(x + offset, width + 10 - half))
        .find((each) => !placeAt(each).includes(1));
      if (centre === undefined) continue;
      placeAt(centre).fill(1);
      canvas.fillText(label, centre, row === "step" ? -13 : height + 11);
    }
  });
}

export function paintPoints(plot: uPlot, scene: Scene, lines: number[], palette: Palette): void {
  inPlot(plot, (canvas, width, height) => {
    // A point with no place on the scale sits at the edge that it lies beyond.
    const yOf = (value?: number | null) =>
      Math.min(Math.max((value == null ? 0 : plot.valToPos(value, "y")) || 0, 6), height - 6);
    const stroke = (path: string, colour: string) => {
      canvas.strokeStyle = colour;
      canvas.stroke(new Path2D(path));
    };
    const ring = (x: number, y: number, r: number) =>
      `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
    canvas.lineWidth = 1.5;
    const mark = (point: Point | undefined, slot: number) => {
      if (!point || !(point.excluded || point.dirty || isFailure(point))) return;
      const [x, y] = [xOf(plot, slot), yOf(point.value)];
      if (x < 0 || x > width) return;
      if (isFailure(point)) stroke(`M${x - 4} 2l8 8m0-8l-8 8`, palette.worse);
      else if (point.excluded) stroke(ring(x, y, 3.5), palette.marker);
      else stroke(`M${x - 5} ${y - 5}h10v10h-10z`, palette.line);
    };
    scene.slots.forEach(({ points }, slot) => {
      for (const line of lines) mark(points[line], slot);
    });
    if (!scene.pinned || !lines.includes(scene.pinned.line)) return;
    const point = scene.slots[scene.pinned.slot]?.points[scene.pinned.line];
    const x = xOf(plot, scene.pinned.slot);
    if (!point || !(x >= 0 && x <= width)) return;
    const y = yOf(isFailure(point) ? null : point.value);
    stroke(`M${x} ${y - 9}l9 9l-9 9l-9-9z`, palette.change);
  });
}
