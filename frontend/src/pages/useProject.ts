import { useQuery } from "@tanstack/react-query";
import { api, reply } from "../api/client";
import { useFacets } from "../api/series";
import { useSearch } from "../ui/useSearch";

const RECENT_RUNS = 40;

export function useRecentRuns(scope: { project?: string; testbed?: string } = {}) {
  const query = { ...scope, limit: RECENT_RUNS };
  return useQuery({
    queryKey: ["runs", query],
    queryFn: () => reply(api.GET("/runs", { params: { query } })),
  });
}

/** For a page about one project: the one in the URL, or else the one last committed to. */
export function useProject() {
  const chosen = useSearch().get("project");
  const facets = useFacets();
  const runs = useRecentRuns();
  const names = facets.data?.projects.map(({ name }) => name);
  const recent = runs.data?.items.filter(({ project }) => names?.includes(project));
  const latest = (recent?.find(({ commit }) => commit) ?? recent?.[0])?.project ?? names?.[0] ?? "";
  return {
    /** The name is empty when no project has a series. */
    data: names && (chosen || recent) ? { name: chosen || latest, names } : undefined,
    error: facets.error ?? runs.error,
    refetch: () => Promise.all([facets.refetch(), runs.refetch()]),
  };
}
