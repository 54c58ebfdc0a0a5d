import { Link } from "wouter";
import { describeParams } from "../format/params";
import { marked } from "../format/share";
import { Kernel } from "../ui/Kernel";
import { ShareOfLimit } from "../ui/ShareOfLimit";
import type { DataColumn } from "./Figure";
import { kernelStyle } from "./kernelStyles";
import type { Measurement } from "./measurement";

/** One measurement on a plot. The chart's table is the way to it by keyboard. */
export function PlotPoint({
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
  const { shape, colour } = kernelStyle(of.kernel);
  return (
    <Link href={of.href} tabIndex={-1}>
      <title>{`${of.kernel}\n${describeParams(of.params)}\n${reading}`}</title>
      <circle cx={x} cy={y} r="9" fill="transparent" />
      <path
        d={shape}
        transform={`translate(${x} ${y}) scale(1.15)`}
        fill={colour}
        stroke="var(--panel)"
        strokeWidth="0.75"
      />
    </Link>
  );
}

/** How the table of a chart of measurements begins. */
export const MEASUREMENT_COLUMNS: DataColumn<Pick<Measurement, "kernel" | "params" | "href">>[] = [
  {
    title: "Kernel",
    value: (row) => row.kernel,
    cell: (row) => <Link href={row.href}>{row.kernel}</Link>,
  },
  { title: "Params", value: (row) => describeParams(row.params) },
];

export const SHARE_COLUMN: DataColumn<Pick<Measurement, "share" | "caveat">> = {
  title: "Share of limit",
  unit: "share",
  value: ({ share, caveat }) => (caveat ? marked(String(share), caveat) : share),
  cell: ({ share, caveat }) => share !== null && <ShareOfLimit share={share} caveat={caveat} />,
};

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
