import { useQuery } from "@tanstack/react-query";
import { IMMUTABLE } from "../../api/cache";
import type { Schemas } from "../../api/client";
import { allPages } from "../../api/pages";
import { fetchRunResults } from "../../api/results";
import { dotted } from "../../format/names";
import { Select } from "../../ui/Choices";
import { useSearch } from "../../ui/useSearch";
import { keyOf } from "../operation/cases";

/** Chooses what a result is set beside: its previous point, or another kernel of its case and run. */
export function SideBySidePicker({ result }: { result: Schemas["ResultDetail"] }) {
  const search = useSearch();
  const chosen = search.get("beside");
  const { data: run = [] } = useQuery({
    queryKey: ["run", result.run_id, "all results"],
    queryFn: () => allPages((cursor) => fetchRunResults(result.run_id, 1000, cursor)),
    // An imported run may hold many thousands of results that have nothing to do with each other.
    enabled: result.run.job_id !== null || result.baseline !== null,
    ...IMMUTABLE,
  });
  const others = run.filter(
    ({ id, operation, metric, params, status }) =>
      id !== result.id &&
      status !== "skipped" &&
      operation === result.operation &&
      metric === result.metric &&
      keyOf(params) === keyOf(result.params),
  );
  const labels = new Map([
    ["", chosen ? "This result alone" : "Side by side…"],
    ...(result.previous_id
      ? [[String(result.previous_id), "Beside the previous point"] as const]
      : []),
    ...others.map(
      ({ id, kernel, variant }) =>
        [String(id), dotted(`Beside ${kernel}`, variant !== result.variant && variant)] as const,
    ),
  ]);
  if (!labels.has(chosen)) labels.set(chosen, `Beside result ${chosen}`);
  return (
    labels.size > 1 && (
      <Select
        aria-label="Side by side"
        value={chosen}
        choices={[...labels]}
        onChange={(beside) => search.set({ beside })}
      />
    )
  );
}
