import type { ReactNode } from "react";
import { quantity } from "../format/quantity";
import { Figure } from "./Figure";
import { lookOf } from "./looks";
import { KernelLegend, Mark, MEASUREMENT_COLUMNS } from "./Marks";
import type { Measurement } from "./measurement";
import { Plot } from "./Plot";
import { evenScale, extent, linearScale, logScale } from "./scales";

interface Props {
  measurements: Measurement[];
  /** The params that are sizes. */
  dimensions: string[];
  unit: "GFLOP/s" | "GB/s";
  actions: ReactNode;
}

const MOST_EVEN_SIZES = 24;

export function RateBySize({ measurements, dimensions, unit, actions }: Props) {
  const rows = measurements
    .flatMap((measurement) => {
      const rate = unit === "GB/s" ? measurement.gbPerS : measurement.gflops;
      const product = dimensions.reduce(
        (total, name) => total * Number(measurement.params[name]),
        1,
      );
      return rate && product > 0
        ? { ...measurement, rate, size: Math.round(product ** (1 / dimensions.length)) }
        : [];
    })
    .sort((a, b) => a.size - b.size);
  const sizes = [...new Set(rows.map((row) => row.size))];
  const [least, most] = extent(sizes);
  const across = (ticks: number) =>
    sizes.length <= MOST_EVEN_SIZES
      ? evenScale(sizes, ticks * 2)
      : logScale(least / 1.25, most * 1.25, ticks, 2);
  const [, fastest] = extent(rows.map((row) => row.rate));
  const title =
    dimensions.length > 1
      ? `sizes measured: geometric mean of ${dimensions.join(", ")}`
      : dimensions.join();
  return (
    <Figure
      name="rate-by-size"
      title="Rate against size"
      note="Higher is better. A dip is a cliff."
      actions={actions}
      rows={rows}
      columns={[...MEASUREMENT_COLUMNS, { title: "Rate", unit, value: (row) => row.rate }]}
    >
      {rows.length === 0 ? (
        <p className="muted">These results have no rate in {unit}.</p>
      ) : (
        <Plot
          label={`${unit} of each kernel against size`}
          height={320}
          x={{ title, unit: "", scale: across }}
          y={{ title: unit, unit, scale: (ticks) => linearScale(0, fastest * 1.05, ticks) }}
        >
          {({ x, y }) =>
            [...Map.groupBy(rows, (row) => row.kernel)].map(([kernel, own]) => {
              const { colour, dash } = lookOf(kernel);
              const points = own.map((row) => `${x(row.size)},${y(row.rate)}`).join(" ");
              return (
                <g key={kernel}>
                  <polyline
                    points={points}
                    fill="none"
                    stroke={colour}
                    strokeWidth="1.5"
                    strokeDasharray={dash?.join()}
                  />
                  {own.map((row) => (
                    <Mark
                      key={row.href}
                      of={row}
                      x={x(row.size)}
                      y={y(row.rate)}
                      reading={quantity(row.rate, unit)}
                    />
                  ))}
                </g>
              );
            })
          }
        </Plot>
      )}
      <KernelLegend of={rows} />
    </Figure>
  );
}
