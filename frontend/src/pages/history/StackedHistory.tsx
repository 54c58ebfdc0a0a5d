import { useQuery } from "@tanstack/react-query";
import { api, reply, type Schemas } from "../../api/client";
import { Figure } from "../../charts/Figure";
import { kernelStyle } from "../../charts/kernelStyles";
import { Plot } from "../../charts/Plot";
import { evenScale, linearScale } from "../../charts/scales";
import { quantity } from "../../format/quantity";
import { Kernel } from "../../ui/Kernel";
import { useSearch } from "../../ui/useSearch";

type Point = Schemas["StackedPoint"];

const MAX_BAR_WIDTH = 48;
const REST = "all others";

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const rest = ({ gpu_s, totals_s }: Point) => Math.max(0, gpu_s - sum(totals_s));
const label = ({ commit, result_id }: Point) => commit?.slice(0, 7) ?? `result ${result_id}`;

function Stacks({ kernels, points }: Schemas["StackedHistory"]) {
  const search = useSearch();
  const tallest = Math.max(...points.map(({ gpu_s }) => gpu_s));
  return (
    <Plot
      label="GPU time by kernel"
      height={300}
      x={{ title: "", unit: "", scale: (ticks) => evenScale(points.map(label), ticks) }}
      y={{ title: "GPU time", unit: "s", scale: (ticks) => linearScale(0, tallest, ticks) }}
    >
      {({ x, y }) => {
        const width = Math.min(MAX_BAR_WIDTH, 0.8 * (x(1) - x(0)));
        const bars = points.flatMap((point, at) =>
          [...point.totals_s, rest(point)].map((seconds, layer) => {
            const [name, below] = [kernels[layer], sum(point.totals_s.slice(0, layer))];
            return (
              // biome-ignore lint/a11y/noStaticElementInteractions: the chart above picks points by keyboard
              <rect
                key={`${point.result_id} ${layer}`}
                x={x(at) - width / 2}
                y={y(below + seconds)}
                width={width}
                height={Math.max(0, y(below) - y(below + seconds) - 1)}
                fill={name ? kernelStyle(name).colour : "var(--kernel-baseline)"}
                opacity={name ? 1 : 0.35}
                onClick={() => search.set({ point: point.result_id })}
              >
                <title>{`${name ?? REST}: ${quantity(seconds)}\n${label(point)} ${point.subject ?? ""}`}</title>
              </rect>
            );
          }),
        );
        // Colours repeat, so the newest bar also has each kernel's shape.
        const newest = points.at(-1)?.totals_s ?? [];
        const marks = kernels.map((name, layer) => {
          const middle = sum(newest.slice(0, layer)) + (newest[layer] ?? 0) / 2;
          const place = `translate(${x(points.length - 1) + width / 2 + 8} ${y(middle)})`;
          const { shape, colour } = kernelStyle(name);
          return newest[layer] ? (
            <path key={name} d={shape} fill={colour} transform={place} />
          ) : null;
        });
        return [...bars, ...marks];
      }}
    </Plot>
  );
}

/** For a program's GPU time. */
export function StackedHistory({ id, branch }: { id: number; branch: string }) {
  const params = { path: { series_id: id }, query: { branch } };
  const { data } = useQuery({
    queryKey: ["breakdowns", params],
    queryFn: () => reply(api.GET("/series/{series_id}/breakdowns", { params })),
  });
  if (!data?.points.length) return null;
  const { kernels, points } = data;
  return (
    <Figure
      name="kernels"
      title="By kernel"
      note={`The newest ${points.length}. The list runs from the bottom of a bar up; grey is ${REST}.`}
      rows={points}
      columns={[
        { title: "Commit", value: label },
        ...kernels.map((title, at) => ({
          title,
          unit: "s",
          value: (row: Point) => row.totals_s[at] ?? 0,
        })),
        { title: REST, unit: "s", value: rest },
      ]}
    >
      <Stacks {...data} />
      <ol className="stack tight small">
        {kernels.map((name) => (
          <li key={name}>
            <Kernel name={name} />
          </li>
        ))}
      </ol>
    </Figure>
  );
}
