import { useQuery } from "@tanstack/react-query";
import { api, reply, type Schemas } from "../../api/client";
import { seriesQuery, useFacets } from "../../api/series";
import { describeParams } from "../../format/params";
import { Segments, Select } from "../../ui/Choices";
import { Check } from "../../ui/Field";
import { Icon } from "../../ui/Icon";
import { useSearch } from "../../ui/useSearch";
import { Filter } from "../ScopeFilters";
import { labelBeside } from "./useLines";

type Series = Schemas["Series"];

const MOST_OVERLAYS = 8;
const MOST_OFFERED = 200;
const RECENT_POINTS = 50;

export function useOverlays(): number[] {
  return useSearch()
    .get("with")
    .split(",")
    .map(Number)
    .filter((id) => id > 0)
    .slice(0, MOST_OVERLAYS);
}

/** Other kernels on this case, and this kernel on other testbeds and cases. */
function useRelatives(series: Series): Series[] {
  const like = {
    operation: series.operation ?? undefined,
    metric: series.metric,
    limit: MOST_OFFERED,
  };
  const find = (query: { q?: string; kernel?: string }) =>
    reply(api.GET("/series", { params: { query: { ...like, ...query } } }));
  const { data = [] } = useQuery({
    queryKey: ["series", series.id, "relatives"],
    queryFn: () =>
      Promise.all([
        find({ q: describeParams(series.params).slice(0, 500) }),
        find({ kernel: series.kernel }),
      ]),
    refetchInterval: false,
  });
  const byId = new Map(data.flatMap((page) => page.items).map((each) => [each.id, each]));
  return [...byId.values()].filter(
    ({ id, unit }) => unit === series.unit && id !== series.id && id !== series.baseline_id,
  );
}

function OverlayChip({
  subject,
  id,
  onRemove,
}: {
  subject: Series;
  id: number;
  onRemove: () => void;
}) {
  const other = useQuery(seriesQuery(id)).data;
  const label = other ? labelBeside(subject, other) : `series ${id}`;
  return (
    <button type="button" className="chip" aria-label={`Remove ${label}`} onClick={onRemove}>
      <span className="clip">{label}</span>
      <Icon name="cross" size={11} />
    </button>
  );
}

export function HistoryControls({
  series,
  history,
}: {
  series: Series;
  history: Schemas["History"];
}) {
  const search = useSearch();
  const overlays = useOverlays();
  const offered = useRelatives(series).filter(({ id }) => !overlays.includes(id));
  const setOverlays = (ids: (number | string)[]) => search.set({ with: ids.join() });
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
      <Filter
        name="branch"
        label="Branch"
        all="Default branch"
        options={useFacets(series.project).data?.branches}
      />
      {offered.length > 0 && overlays.length < MOST_OVERLAYS && (
        <Select
          aria-label="Overlay"
          className="narrow"
          value=""
          choices={[
            ["", "Overlay…"],
            ...offered.map(
              (other) => [String(other.id), labelBeside(series, other).slice(0, 120)] as const,
            ),
          ]}
          onChange={(id) => setOverlays([...overlays, id])}
        />
      )}
      {overlays.map((id) => (
        <OverlayChip
          key={id}
          subject={series}
          id={id}
          onRemove={() => setOverlays(overlays.filter((other) => other !== id))}
        />
      ))}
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
