import type { Schemas } from "../../api/client";
import { useRunResults } from "../../api/results";
import { dotted } from "../../format/names";
import { Select } from "../../ui/Choices";
import { useSearch } from "../../ui/useSearch";
import { keyOf } from "../operation/cases";

/** Chooses what a result is set beside: its previous point, or another kernel of its case and run. */
export function Beside({ result }: { result: Schemas["ResultDetail"] }) {
  const search = useSearch();
  const chosen = search.get("beside");
  const run = useRunResults(result.run_id, { enabled: result.operation !== null }).data ?? [];
  const others = run.filter(
    ({ id, operation, metric, params, status }) =>
      id !== result.id &&
      status !== "skipped" &&
      operation === result.operation &&
      metric === result.metric &&
      keyOf(params) === keyOf(result.params),
  );
  const labels = new Map([
    ["", chosen ? "This result alone" : "Side by side with…"],
    ...(result.previous_id ? [[String(result.previous_id), "the previous point"] as const] : []),
    ...others.map(
      ({ id, kernel, variant }) =>
        [String(id), dotted(kernel, variant !== result.variant && variant)] as const,
    ),
  ]);
  if (!labels.has(chosen)) labels.set(chosen, `result ${chosen}`);
  return (
    labels.size > 1 && (
      <Select
        aria-label="Side by side with"
        value={chosen}
        choices={[...labels]}
        onChange={(beside) => search.set({ beside })}
      />
    )
  );
}
