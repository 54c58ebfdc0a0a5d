import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Schemas } from "../../api/client";
import { seriesQuery } from "../../api/series";
import { Select } from "../../ui/Choices";
import { Icon } from "../../ui/Icon";
import { SearchBox } from "../../ui/SearchBox";
import { useSearch } from "../../ui/useSearch";
import { labelBeside } from "./useLines";
import { useRelatedSeries } from "./useRelatedSeries";

type Series = Schemas["Series"];

const MAX_OVERLAYS = 8;

export function useOverlays(): number[] {
  return useSearch()
    .get("with")
    .split(",")
    .map(Number)
    .filter((id) => Number.isInteger(id) && id > 0)
    .slice(0, MAX_OVERLAYS);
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

export function Overlays({ series }: { series: Series }) {
  const search = useSearch();
  const overlays = useOverlays();
  const [words, setWords] = useState("");
  const { related, isCut } = useRelatedSeries(series, words);
  const offered = related.filter(({ id }) => !overlays.includes(id) && id !== series.baseline_id);
  const setOverlays = (ids: (number | string)[]) => search.set({ with: ids.join() });
  return (
    <>
      {offered.length > 0 && overlays.length < MAX_OVERLAYS && (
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
      {(isCut || words) && (
        <SearchBox label="Search for more to overlay" value={words} onChange={setWords} />
      )}
      {overlays.map((id) => (
        <OverlayChip
          key={id}
          subject={series}
          id={id}
          onRemove={() => setOverlays(overlays.filter((other) => other !== id))}
        />
      ))}
    </>
  );
}
