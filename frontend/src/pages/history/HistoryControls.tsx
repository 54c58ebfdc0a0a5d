import type { Schemas } from "../../api/client";
import { useFacets } from "../../api/series";
import { Segments, Select } from "../../ui/Choices";
import { Check } from "../../ui/Field";
import { useSearch } from "../../ui/useSearch";
import { Overlays } from "./Overlays";

type Series = Schemas["Series"];

const RECENT_POINTS = 50;

export function HistoryControls({
  series,
  history,
}: {
  series: Series;
  history: Schemas["History"];
}) {
  const search = useSearch();
  const branches = useFacets(series.project).data?.branches.map(({ name }) => name) ?? [];
  const showRecent = () =>
    search.set({ from: history.run_ids.at(-RECENT_POINTS), to: history.run_ids.at(-1) });
  return (
    <div className="row">
      {history.measures.length > 1 && (
        <Select
          aria-label="Measure"
          value={history.measure}
          choices={history.measures.map(
            ({ name, label, unit }) =>
              [name, unit.includes("/") ? `${label} (${unit})` : label] as const,
          )}
          onChange={(measure) => search.set({ measure: measure === "value" ? null : measure })}
        />
      )}
      <Segments
        label="Order"
        value={search.get("by")}
        choices={[
          ["", "By commit"],
          ["date", "By date"],
        ]}
        onChange={(by) => search.set({ by })}
      />
      <Segments
        label="Scale"
        value={search.get("scale")}
        choices={[
          ["", "Linear"],
          ["log", "Log"],
        ]}
        onChange={(scale) => search.set({ scale })}
      />
      {history.run_ids.length > RECENT_POINTS && (
        <button type="button" onClick={showRecent}>
          Last {RECENT_POINTS}
        </button>
      )}
      {(branches.length > 1 || search.get("branch")) && (
        <Select
          aria-label="Branch"
          value={history.branch}
          choices={branches}
          onChange={(branch) => search.set({ branch, point: null })}
        />
      )}
      <Overlays series={series} />
      {series.baseline_id !== null && series.baseline_id !== series.id && (
        <Check
          checked={search.get("baseline") !== "off"}
          onChange={(on) => search.set({ baseline: on ? null : "off" })}
        >
          Baseline
        </Check>
      )}
    </div>
  );
}
