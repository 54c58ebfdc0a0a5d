import { Link } from "wouter";
import { quantity } from "../format/quantity";
import { StateBadge } from "../ui/Badge";
import { Kernel } from "../ui/Kernel";
import { ShareOfLimit } from "../ui/ShareOfLimit";
import { Figure } from "./Figure";
import { kernelStyle } from "./kernelStyles";
import type { Measurement } from "./measurement";
import { SHARE_COLUMN } from "./PlotPoints";
import { extent } from "./scales";

/** The kernels of one case, slowest first. A bar's length is its speed. */
export function Ladder({ rungs }: { rungs: Measurement[] }) {
  const speed = ({ value }: Measurement) => (value ? 1 / value : 0);
  const rows = rungs.toSorted((a, b) => speed(a) - speed(b));
  const [, fastest] = extent(rows.map(speed));
  const place = (rung: Measurement) => `${(100 * speed(rung)) / (fastest || 1)}%`;
  const baseline = rows.find((rung) => rung.isBaseline);
  return (
    <Figure
      name="ladder"
      title="Ladder"
      note={`Longer is faster.${baseline ? ` The dashed line is ${baseline.kernel}.` : ""}`}
      rows={rows}
      columns={[
        { title: "Kernel", value: (row) => row.kernel },
        { title: "Status", value: (row) => row.status },
        { title: "Time", unit: "s", value: (row) => row.value },
        { title: "Speed against baseline", unit: "ratio", value: (row) => row.vsBaseline },
        SHARE_COLUMN,
      ]}
    >
      <ol className="ladder">
        {rows.map((rung) => (
          <li key={rung.href}>
            <Link href={rung.href}>
              <Kernel name={rung.kernel} />
            </Link>
            <span className="rung">
              {rung.value !== null && (
                <i style={{ width: place(rung), background: kernelStyle(rung.kernel).colour }} />
              )}
              {baseline && <b style={{ left: place(baseline) }} />}
            </span>
            <strong className="number">
              {rung.value === null ? <StateBadge state={rung.status} /> : quantity(rung.value)}
            </strong>
            <span className="number muted" title="Speed against the baseline of the same run">
              {rung.vsBaseline !== null && quantity(rung.vsBaseline, "ratio")}
            </span>
            <span className="number muted wide-only">
              {rung.share !== null && (
                <>
                  <ShareOfLimit share={rung.share} caveat={rung.caveat} /> of limit
                </>
              )}
            </span>
          </li>
        ))}
      </ol>
    </Figure>
  );
}
