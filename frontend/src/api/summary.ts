import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, reply } from "./client";
import type { operations } from "./schema";

type SummaryQuery = operations["get_summary"]["parameters"]["query"];

export function useSummary(name: string, query: SummaryQuery) {
  return useQuery({
    queryKey: ["summary", name, query],
    queryFn: ({ signal }) =>
      reply(api.GET("/projects/{name}/summary", { params: { path: { name }, query }, signal })),
    placeholderData: keepPreviousData,
  });
}
