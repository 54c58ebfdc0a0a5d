import { queryOptions } from "@tanstack/react-query";
import { api, reply } from "./client";
import { usePages } from "./pages";

export function resultQuery(id: number) {
  return queryOptions({
    queryKey: ["result", id],
    queryFn: () => reply(api.GET("/results/{result_id}", { params: { path: { result_id: id } } })),
  });
}

export function useRunResults(run_id: number, options?: { enabled: boolean }) {
  return usePages(
    ["run", run_id, "results"],
    (cursor) =>
      reply(
        api.GET("/runs/{run_id}/results", {
          params: { path: { run_id }, query: { cursor, samples: false, limit: 200 } },
        }),
      ),
    { ...options, refetchInterval: false },
  );
}
