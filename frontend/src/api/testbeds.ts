import { useQuery } from "@tanstack/react-query";
import { api, reply } from "./client";
import { allPages } from "./pages";

const TESTBED_REFRESH_MS = 5000;

export function useTestbeds() {
  return useQuery({
    queryKey: ["testbeds"],
    queryFn: () =>
      allPages((cursor) =>
        reply(api.GET("/testbeds", { params: { query: { cursor, limit: 1000 } } })),
      ),
    refetchInterval: TESTBED_REFRESH_MS,
  });
}
