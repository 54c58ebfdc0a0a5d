import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { api, reply, type Schemas } from "./client";

export type Measure = Schemas["History"]["measure"];

/** The server thins a longer history, and keeps its extremes and steps. */
const MAX_POINTS = 20_000;

export function useFacets(project?: string, operation?: string) {
  return useQuery({
    queryKey: ["facets", project, operation],
    queryFn: () => reply(api.GET("/facets", { params: { query: { project, operation } } })),
    placeholderData: keepPreviousData,
  });
}

export function seriesQuery(id: number, branch?: string) {
  return queryOptions({
    queryKey: ["series", id, branch],
    queryFn: () =>
      reply(
        api.GET("/series/{series_id}", { params: { path: { series_id: id }, query: { branch } } }),
      ),
  });
}

export function historyQuery(id: number, view: { branch?: string; measure?: Measure } = {}) {
  const query = { ...view, details: true, max_points: MAX_POINTS };
  return queryOptions({
    queryKey: ["history", id, query],
    queryFn: ({ signal }) =>
      reply(
        api.GET("/series/{series_id}/history", {
          params: { path: { series_id: id }, query },
          signal,
        }),
      ),
  });
}

export function useChanges(id: number) {
  return useQuery({
    queryKey: ["changes", id],
    queryFn: () =>
      reply(api.GET("/series/{series_id}/changes", { params: { path: { series_id: id } } })),
  });
}
