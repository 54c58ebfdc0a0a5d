import { counted, quantity } from "../format/quantity";
import { Figure } from "./Figure";
import { Plot } from "./Plot";
import { extent, linearScale } from "./scales";

interface Props {
  samples: number[];
  /** The value that the result reports. */
  value: number;
  unit: string;
  colour: string;
}

export function Distribution({ samples, value, unit, colour }: Props) {
  const [least, most] = extent([...samples, value]);
  const margin = (most - least || Math.abs(most) * 0.01 || 1) * 0.04;
  const [low, high] = [least - margin, most + margin];
  const count = Math.min(48, Math.max(16, Math.ceil(3 * Math.sqrt(samples.length))));
  const width = (high - low) / count;
  const bins = Array.from({ length: count }, (_, index) => ({
    from: low + index * width,
    size: 0,
  }));
  for (const sample of samples) {
    const bin = bins[Math.floor((sample - low) / width)];
    if (bin) bin.size += 1;
  }
  const tallest = Math.max(4, ...bins.map((bin) => bin.size));
  return (
    <Figure
      name="samples"
      title="Samples"
      note={`${counted(samples.length, "sample")}, spread over ${quantity(most - least, unit)}`}
      rows={samples.map((sample, index) => ({ sample, order: index + 1 }))}
      columns={[
        { title: "Sample", value: (row) => row.order },
        { title: "Value", unit, value: (row) => row.sample },
      ]}
    >
      <Plot
        label="Histogram of the samples"
        height={200}
        x={{
          title: unit === "s" ? "time of one call" : unit,
          unit,
          scale: (ticks) => linearScale(low, high, ticks),
        }}
        y={{ title: "samples", unit: "", scale: (ticks) => linearScale(0, tallest, ticks) }}
      >
        {({ x, y }) => (
          <>
            {bins.map(({ from, size }) => (
              <rect
                key={from}
                x={x(from)}
                y={y(size)}
                width={Math.max(1, x(from + width) - x(from) - 1)}
                height={y(0) - y(size)}
                fill={colour}
              />
            ))}
            <line
              className="limit"
              strokeDasharray="3 3"
              x1={x(value)}
              x2={x(value)}
              y1={y(0)}
              y2={y(tallest) - 8}
            />
            <text x={x(value)} y={9} textAnchor={value > (low + high) / 2 ? "end" : "start"}>
              reported {quantity(value, unit)}
            </text>
          </>
        )}
      </Plot>
    </Figure>
  );
}
