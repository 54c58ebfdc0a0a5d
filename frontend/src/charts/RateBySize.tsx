import type { ReactNode } from "react";
import { quantity } from "../format/quantity";
import { Figure } from "./Figure";
import { kernelStyle } from "./kernelStyles";
import type { Measurement } from "./measurement";
import { Plot } from "./Plot";
import { KernelLegend, MEASUREMENT_COLUMNS, PlotPoint } from "./PlotPoints";
import { evenScale, extent, linearScale } from "./scales";

interface Props {
  measurements: Measurement[];
  /** The params that are sizes. */
  dimensions: string[];
  unit: "GFLOP/s" | "GB/s";
  actions: ReactNode;
}

/** The characters that fit in the room which a plot gives to each tick. */
const TICK_CHARACTERS = 11;

export function RateBySize({ measurements, dimensions, unit, actions }: Props) {
  const rows = measurements
    .map((measurement) => {
      const sizes = dimensions.map((name) => Number(measurement.params[name]));
      return {
        ...measurement,
        rate: (unit === "GB/s" ? measurement.gbPerS : measurement.gflops) ?? 0,
        size: sizes.reduce((product, size) => product * size, 1) ** (1 / sizes.length),
        shape: (new Set(sizes).size > 1 ? sizes : sizes.slice(0, 1)).join("×"),
      };
    })
    .filter(({ rate, size }) => rate > 0 && size > 0)
    .sort((a, b) => a.size - b.size || a.shape.localeCompare(b.shape));
  const shapes = [...new Set(rows.map((row) => row.shape))];
  const place = (row: (typeof rows)[number]) => shapes.indexOf(row.shape);
  const [, longest] = extent(shapes.map((shape) => shape.length));
  const across = (ticks: number) => evenScale(shapes, (ticks * TICK_CHARACTERS) / (longest + 1));
  const [, fastest] = extent(rows.map((row) => row.rate));
  const title = dimensions.join(" × ");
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
              const { colour, dash } = kernelStyle(kernel);
              // The line breaks at a size where this kernel has no result.
              const path = own
                .map((row, at) => {
                  const follows = at > 0 && place(own[at - 1] ?? row) === place(row) - 1;
                  return `${follows ? "L" : "M"}${x(place(row))} ${y(row.rate)}`;
                })
                .join("");
              return (
                <g key={kernel}>
                  <path
                    className="curve"
                    d={path}
                    fill="none"
                    stroke={colour}
                    strokeWidth="1.5"
                    strokeDasharray={dash?.join()}
                  />
                  {own.map((row) => (
                    <PlotPoint
                      key={row.href}
                      of={row}
                      x={x(place(row))}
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
