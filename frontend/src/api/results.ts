import { queryOptions } from "@tanstack/react-query";
import { api, reply } from "./client";

export function resultQuery(id: number) {
  return queryOptions({
    queryKey: ["result", id],
    queryFn: () => reply(api.GET("/results/{result_id}", { params: { path: { result_id: id } } })),
  });
}

export function fetchRunResults(run_id: number, limit: number, cursor?: string) {
  const query = { cursor, limit, samples: false };
  return reply(api.GET("/runs/{run_id}/results", { params: { path: { run_id }, query } }));
}
