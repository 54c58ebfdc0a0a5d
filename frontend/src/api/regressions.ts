import { useQuery } from "@tanstack/react-query";
import { api, reply, type Schemas } from "./client";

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

/** A muted change comes last, so the first is muted only when all that stand are. */
export function shownState({ state, changes: [gravest] }: Schemas["Regression"]): string {
  return gravest?.muted && (state === "open" || state === "acknowledged") ? "muted" : state;
}
