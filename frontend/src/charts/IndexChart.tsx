import type { Schemas } from "../api/client";
import { moment } from "../format/dates";
import { Change } from "../ui/Change";
import { LineName } from "../ui/Kernel";
import { Figure } from "./Figure";
import { numberedStyle } from "./kernelStyles";
import { Plot } from "./Plot";
import { extent, linearScale, timeScale } from "./scales";

/** The axis spans at least this, so that noise does not look like news. */
const MIN_SPAN = 0.02;
const MAX_LINES = 10;

export function IndexChart({ summary }: { summary: Schemas["Summary"] }) {
  const indices = summary.indices.filter(({ values }) => values.length > 0);
  const lines = indices
    .toSorted((a, b) => Math.abs(b.change ?? 0) - Math.abs(a.change ?? 0))
    .slice(0, MAX_LINES)
    .toSorted((a, b) => a.testbed.localeCompare(b.testbed));
  const times = summary.times.map(Date.parse);
  // A line that ran on past the newest result would say that nothing has changed since.
  const last = times.findIndex((time) => time >= Date.parse(summary.stale_since ?? ""));
  const known = last < 0 ? times.length : last + 1;
  const [low, high] = extent(lines.flatMap(({ values }) => values.map((value) => value - 1)));
  const room = Math.max((high - low) * 0.12, (MIN_SPAN - (high - low)) / 2);
  const cut = indices.length > lines.length ? ` The ${MAX_LINES} that moved most.` : "";
  return (
    <Figure
      name="index"
      title="Overall time, by testbed"
      note={`Lower is better.${cut}`}
      rows={summary.times.map((time, at) => ({ time, at }))}
      columns={[
        { title: "Date", value: ({ time }) => time, cell: ({ time }) => moment(time) },
        ...indices.map(({ testbed, values }) => ({
          title: testbed,
          unit: "ratio",
          value: ({ at }: { at: number }) => values[at],
        })),
      ]}
    >
      <Plot
        label="The change in time since the start of the period, for each testbed"
        height={240}
        x={{ title: "", unit: "", scale: (ticks) => timeScale(...extent(times), ticks) }}
        y={{
          title: "index, against the start",
          unit: "share",
          scale: (ticks) => linearScale(low - room, high + room, ticks),
        }}
      >
        {({ x, y }) => (
          <>
            <path className="zero" d={`M${x(times[0] ?? 0)} ${y(0)}H${x(times.at(-1) ?? 0)}`} />
            {lines.map(({ testbed, values }, line) => (
              <polyline
                key={testbed}
                points={values
                  .slice(0, known)
                  .map((value, at) => `${x(times[at] ?? 0)},${y(value - 1)}`)
                  .join(" ")}
                fill="none"
                stroke={numberedStyle(line).colour}
                strokeDasharray={numberedStyle(line).dash?.join()}
                strokeWidth="2"
                strokeLinejoin="round"
              />
            ))}
          </>
        )}
      </Plot>
      <ul className="legend">
        {lines.map(({ testbed, change }, line) => (
          <li key={testbed}>
            <LineName label={testbed} style={numberedStyle(line)} /> <Change change={change} />
          </li>
        ))}
      </ul>
    </Figure>
  );
}
