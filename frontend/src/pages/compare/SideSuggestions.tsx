import { useQuery } from "@tanstack/react-query";
import { api, reply } from "../../api/client";
import { useFacets } from "../../api/series";
import { relative } from "../../format/dates";
import { useScope } from "../ScopeFilters";

const RECENT_RUNS = 40;

/** Branches, recent commits and runs, and testbeds, for a field to complete from. */
export function SideSuggestions({ id }: { id: string }) {
  const { project, testbed } = useScope();
  const facets = useFacets(project).data;
  const query = { project, testbed, limit: RECENT_RUNS };
  const runs =
    useQuery({
      queryKey: ["runs", query],
      queryFn: () => reply(api.GET("/runs", { params: { query } })),
    }).data?.items ?? [];
  const options = new Map([
    ...(facets?.branches ?? []).map(({ name }) => [name, "branch"] as const),
    ...runs.map(({ id: runId, commit, testbed: name, started_at }) =>
      commit
        ? ([commit.sha.slice(0, 12), commit.subject ?? "commit"] as const)
        : ([`run:${runId}`, `${name}, ${relative(started_at)}`] as const),
    ),
    ...(facets?.testbeds ?? []).map(({ name }) => [`testbed:${name}`, "testbed"] as const),
  ]);
  return (
    <datalist id={id}>
      {[...options].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </datalist>
  );
}
