import { useQuery } from "@tanstack/react-query";
import { api, reply } from "./client";

export function useOpenRegressions(filter: { project?: string; testbed?: string } = {}) {
  return useQuery({
    queryKey: ["regressions", "open", filter],
    queryFn: () =>
      reply(
        api.GET("/regressions", {
          params: { query: { state: ["open"], limit: 20, max_changes: 1, ...filter } },
        }),
      ),
  });
}
