import { useQuery } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { IMMUTABLE } from "./cache";
import { api, reply, type Schemas } from "./client";
import { allPages } from "./usePages";

const TESTBED_REFRESH_MS = 5000;

export function useCatalogue() {
  return useQuery({
    queryKey: ["catalogue"],
    queryFn: () => reply(api.GET("/catalogue")),
    ...IMMUTABLE,
  });
}

export function useTestbeds() {
  return useQuery({
    queryKey: ["testbeds"],
    queryFn: () =>
      allPages((cursor) => reply(api.GET("/testbeds", { params: { query: { cursor } } }))),
    refetchInterval: TESTBED_REFRESH_MS,
  });
}

/** Submits a job, and goes to its page. */
export function useStartJob() {
  const [, navigate] = useLocation();
  return async (body: Schemas["JobRequestInput"]) => {
    const job = await reply(api.POST("/jobs", { body }));
    navigate(`/jobs/${job.id}`);
  };
}
