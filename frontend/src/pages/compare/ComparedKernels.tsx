import type { Schemas } from "../../api/client";
import { extent } from "../../charts/scales";
import { counted, signedPercent } from "../../format/quantity";
import { Badge } from "../../ui/Badge";
import { Icon } from "../../ui/Icon";
import { Kernel } from "../../ui/Kernel";
import { Pager } from "../../ui/Pager";
import { Panel } from "../../ui/Panel";
import { useSearch } from "../../ui/useSearch";
import { ComparisonRows, TONES } from "./ComparisonRows";

type Comparison = Schemas["KernelComparison"];
type Compared = Schemas["ComparedKernel"];

/** Up to this many rows are shown at once, in one table. */
const MAX_FLAT_ROWS = 30;

function range({ rows }: Compared): string {
  const changes = rows.flatMap(({ verdict, change }) =>
    verdict === rows[0]?.verdict && change !== null ? change : [],
  );
  return changes.length ? [...new Set(extent(changes).map(signedPercent))].join(" to ") : "";
}

function Folded({ compared, comparison }: { compared: Compared; comparison: Comparison }) {
  const counts = Object.entries(compared.counts) as [keyof typeof TONES, number][];
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  return (
    <details className="compared">
      <summary>
        <span className="row">
          <Kernel name={compared.kernel} />
          <span className="muted clip">{compared.operation}</span>
          <strong className="push">{range(compared)}</strong>
          {counts.map(([verdict, count]) => (
            <Badge key={verdict} tone={TONES[verdict]}>
              {count} {verdict}
            </Badge>
          ))}
        </span>
      </summary>
      <ComparisonRows rows={compared.rows} comparison={comparison} />
      {total > compared.rows.length && (
        <p className="padded muted">
          The gravest {compared.rows.length} of {counted(total, "row")}. Choose a testbed to see
          more.
        </p>
      )}
    </details>
  );
}

export function ComparedKernels({ comparison }: { comparison: Comparison }) {
  const search = useSearch();
  const { kernels, counts, total_kernels, next_offset } = comparison;
  const isUnfolded = search.get("unchanged") === "shown";
  const rows = kernels.flatMap((each) => each.rows);
  return (
    Object.keys(counts).length > 0 && (
      <>
        <Panel flush>
          <div className="ruled">
            {rows.length > MAX_FLAT_ROWS
              ? kernels.map((compared) => (
                  <Folded
                    key={`${compared.operation} ${compared.kernel}`}
                    {...{ compared, comparison }}
                  />
                ))
              : rows.length > 0 && <ComparisonRows rows={rows} comparison={comparison} />}
            {counts.same && (
              <div className="fold">
                <button
                  type="button"
                  className="quiet"
                  aria-expanded={isUnfolded}
                  onClick={() =>
                    search.set({ unchanged: isUnfolded ? null : "shown", offset: null })
                  }
                >
                  <Icon name={isUnfolded ? "down" : "right"} size={12} />{" "}
                  {counted(counts.same, "unchanged kernel")}
                </button>
              </div>
            )}
          </div>
        </Panel>
        <Pager noun="kernel" total={total_kernels} next={next_offset} />
      </>
    )
  );
}
