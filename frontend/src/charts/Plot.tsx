import type { ReactNode } from "react";
import { tickLabels } from "../format/quantity";
import type { Scale } from "./scales";
import { useWidth } from "./useWidth";

interface Axis {
  title: string;
  unit: string;
  scale: (mostTicks: number) => Scale;
}

interface Frame {
  x: (value: number) => number;
  y: (value: number) => number;
}

interface Props {
  label: string;
  height: number;
  x: Axis;
  y: Axis;
  children: (frame: Frame) => ReactNode;
}

const MARGIN = { top: 22, right: 12, bottom: 36 };
const CHARACTER_WIDTH = 6.5;

/** Axes and a grid in SVG, for charts of few enough marks that each can be an element. */
export function Plot({ label, height, x, y, children }: Props) {
  const [ref, width] = useWidth();
  const up = y.scale(Math.floor(height / 40));
  const upLabels = tickLabels(up.ticks, y.unit);
  const left = 10 + CHARACTER_WIDTH * Math.max(2, ...upLabels.map((label) => label.length));
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const across = x.scale(Math.max(3, Math.floor((right - left) / 75)));
  const acrossLabels = across.labels ?? tickLabels(across.ticks, x.unit);
  const frame: Frame = {
    x: (value) => left + across.place(value) * (right - left),
    y: (value) => bottom - up.place(value) * (bottom - MARGIN.top),
  };
  return (
    <div ref={ref} className="chart" style={{ height }}>
      {width > 0 && (
        <svg width={width} height={height} aria-label={label}>
          {up.ticks.map((tick, at) => (
            <g key={tick} transform={`translate(0 ${Math.round(frame.y(tick)) + 0.5})`}>
              <line className="grid" x1={left} x2={right} />
              <text x={left - 7} dy="0.32em" textAnchor="end">
                {upLabels[at]}
              </text>
            </g>
          ))}
          {across.ticks.map((tick, at) => (
            <g key={tick} transform={`translate(${Math.round(frame.x(tick)) + 0.5} 0)`}>
              <line className="grid" y1={MARGIN.top} y2={bottom} />
              <text y={bottom + 16} textAnchor="middle">
                {acrossLabels[at]}
              </text>
            </g>
          ))}
          <text y={9}>{y.title}</text>
          <text x={right} y={height - 2} textAnchor="end">
            {x.title}
          </text>
          {children(frame)}
        </svg>
      )}
    </div>
  );
}
