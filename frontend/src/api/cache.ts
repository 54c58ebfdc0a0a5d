import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError } from "./client";

const REFRESH_MS = 15_000;

function noticeSignOut(error: Error): void {
  if (error instanceof ApiError && error.status === 401)
    void cache.invalidateQueries({ queryKey: ["session"] });
}

export const cache: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  // Writes are rare and reads are cheap, so any write refreshes whatever is on the screen.
  mutationCache: new MutationCache({
    onError: noticeSignOut,
    onSuccess: (_data, _variables, _result, { meta }) => {
      if (!meta?.leavesPage) void cache.invalidateQueries();
    },
  }),
  defaultOptions: {
    // A server on this machine is there even when the browser thinks that it is offline.
    mutations: { networkMode: "always" },
    queries: {
      networkMode: "always",
      staleTime: 2000,
      refetchInterval: REFRESH_MS,
      retry: (failures, error) => failures < 1 && error instanceof ApiError && error.isPassing,
    },
  },
});

/** For what cannot change once stored. */
export const IMMUTABLE = { staleTime: "static", refetchInterval: false } as const;
