import type { Schemas } from "../../api/client";
import { counted } from "../../format/quantity";
import { CopyButton } from "../../ui/Copy";
import { Empty } from "../../ui/Empty";
import { Loading } from "../../ui/Loaded";
import { Notice, Refusal } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { useOffset } from "../../ui/Pager";
import { Panel } from "../../ui/Panel";
import { useSearch } from "../../ui/useSearch";
import { TestbedFilter } from "../ScopeFilters";
import { ComparedKernels } from "./ComparedKernels";
import { Sides } from "./Sides";
import { useComparison } from "./useComparison";

const TONES = { pass: "good", fail: "bad", nothing_compared: "warn" } as const;

/** A pass is not green while some kernels could not be judged. */
function toneOf({ outcome, counts }: Schemas["KernelComparison"]) {
  const isUnsure = counts.inconclusive || counts.missing || counts.failing;
  return outcome === "pass" && isUnsure ? "warn" : TONES[outcome];
}

function kernelCount(comparison: Schemas["KernelComparison"]): number {
  return Object.values(comparison.counts).reduce((sum, count) => sum + count, 0);
}

function Verdict() {
  const unchanged = useSearch().get("unchanged") === "shown";
  const { data: comparison, error } = useComparison({ offset: useOffset(), unchanged });
  if (!comparison) return error ? <Refusal error={error} /> : <Loading />;
  return (
    <>
      <Refusal error={error} />
      <Notice tone={toneOf(comparison)}>
        <div className="row">
          <div className="grow">
            <h2>{comparison.summary}</h2>
            {kernelCount(comparison) > 1 && (
              <p>
                Of {counted(kernelCount(comparison), "kernel")}:{" "}
                {Object.entries(comparison.counts)
                  .map(([verdict, count]) => `${count} ${verdict}`)
                  .join(", ")}
                .
              </p>
            )}
            {comparison.doubts.map((doubt) => (
              <p key={doubt}>{doubt}</p>
            ))}
            <p className="muted small">
              {comparison.head}, against {comparison.base}
            </p>
          </div>
          <CopyButton text={comparison.markdown} label="Copy as Markdown" />
        </div>
      </Notice>
      {comparison.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <ComparedKernels comparison={comparison} />
    </>
  );
}

export function Compare() {
  const search = useSearch();
  const [base, head] = [search.get("base"), search.get("head")];
  return (
    <Page title="Compare" actions={<TestbedFilter />}>
      <Panel>
        <Sides />
      </Panel>
      {base && head ? (
        <Verdict />
      ) : (
        <Empty title="Choose two sides">
          Each is a commit, a branch, a date as <code>2026-03-01</code> or <code>date:7d</code>, a
          run as <code>run:12</code>, or a testbed as <code>testbed:NAME</code>. Every row is judged
          against its own noise.
        </Empty>
      )}
    </Page>
  );
}
