import { useState } from "react";
import type { Schemas } from "../../api/client";
import { counted, signedPercent } from "../../format/quantity";
import { Badge } from "../../ui/Badge";
import { Icon } from "../../ui/Icon";
import { Kernel } from "../../ui/Kernel";
import { Loading } from "../../ui/Loaded";
import { Refusal } from "../../ui/Notice";
import { Pager } from "../../ui/Pager";
import { Panel } from "../../ui/Panel";
import { useSearch } from "../../ui/useSearch";
import { ComparisonRows, TONES } from "./ComparisonRows";
import { useComparison } from "./useComparison";

type Comparison = Schemas["KernelComparison"];
type Compared = Schemas["ComparedKernel"];

/** Up to this many rows are shown at once, in one table. */
const MAX_FLAT_ROWS = 30;

function totalOf({ counts }: Compared): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

function gravestChange({ rows: [row], counts }: Compared): string {
  if (!row || row.change === null) return "";
  return `${counts[row.verdict] === 1 ? "" : "up to "}${signedPercent(row.change)}`;
}

/** A large comparison comes with a few rows of each kernel. The others are fetched on opening it. */
function Folded({ compared, comparison }: { compared: Compared; comparison: Comparison }) {
  const [isOpen, setOpen] = useState(false);
  const { kernel, operation } = compared;
  const counts = Object.entries(compared.counts) as [keyof typeof TONES, number][];
  const total = totalOf(compared);
  const isCut = compared.rows.length < total;
  const alone = useComparison({ kernel, operation, unchanged: true }, isOpen && isCut);
  const rows = isCut ? alone.data?.kernels[0]?.rows : compared.rows;
  return (
    <details className="compared" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span className="row">
          <Kernel name={compared.kernel} />
          <span className="muted clip">{compared.operation}</span>
          <strong className="push">{gravestChange(compared)}</strong>
          {counts.map(([verdict, count]) => (
            <Badge key={verdict} tone={TONES[verdict]}>
              {count} {verdict}
            </Badge>
          ))}
        </span>
      </summary>
      <Refusal error={alone.error} />
      {isOpen &&
        (rows ? (
          <ComparisonRows rows={rows} comparison={comparison} />
        ) : (
          !alone.error && <Loading />
        ))}
      {rows && total > rows.length && (
        <p className="padded muted">
          The gravest {rows.length} of {counted(total, "row")}. Choose a testbed to see more.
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
            {rows.length > MAX_FLAT_ROWS || kernels.some((each) => each.rows.length < totalOf(each))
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
