import { useLocation } from "wouter";
import { describeParams } from "../format/params";
import { Kernel } from "../ui/Kernel";
import { lookOf } from "./looks";
import type { Measurement } from "./measurement";

/** One measurement on a plot. The chart's table is the way to it by keyboard. */
export function Mark({
  of,
  x,
  y,
  reading,
}: {
  of: Measurement;
  x: number;
  y: number;
  reading: string;
}) {
  const [, navigate] = useLocation();
  const { shape, colour } = lookOf(of.kernel);
  return (
    <a
      href={of.href}
      tabIndex={-1}
      onClick={(event) => {
        event.preventDefault();
        navigate(of.href);
      }}
    >
      <title>{`${of.kernel}\n${describeParams(of.params)}\n${reading}`}</title>
      <circle cx={x} cy={y} r="9" fill="transparent" />
      <path
        d={shape}
        transform={`translate(${x} ${y}) scale(1.15)`}
        fill={colour}
        stroke="var(--panel)"
        strokeWidth="0.75"
      />
    </a>
  );
}

export function KernelLegend({ of }: { of: Measurement[] }) {
  return (
    <ul className="legend">
      {[...new Set(of.map(({ kernel }) => kernel))].map((kernel) => (
        <li key={kernel}>
          <Kernel name={kernel} />
        </li>
      ))}
    </ul>
  );
}
