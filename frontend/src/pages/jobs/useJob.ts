import { useQuery, useQueryClient } from "@tanstack/react-query";
import { IMMUTABLE } from "../../api/cache";
import { api, reply, type Schemas } from "../../api/client";

type JobReply = Schemas["Job"];

const LONG_POLL_S = 10;
const PAUSE_MS = 200;
const PAUSE_AFTER_ERROR_MS = 3000;

export function isLive({ status }: { status: JobReply["status"] }): boolean {
  return status === "queued" || status === "running";
}

/** While the job is live, each request waits at the server until something changes. */
export function useJob(id: number) {
  const cache = useQueryClient();
  const queryKey = ["job", id];
  return useQuery({
    queryKey,
    queryFn: ({ signal }): Promise<JobReply> => {
      const seen = cache.getQueryData<JobReply>(queryKey);
      const query = seen && isLive(seen) ? { after: seen.version, wait_s: LONG_POLL_S } : {};
      return reply(api.GET("/jobs/{job_id}", { params: { path: { job_id: id }, query }, signal }));
    },
    refetchInterval: ({ state }) =>
      state.data !== undefined &&
      isLive(state.data) &&
      (state.error ? PAUSE_AFTER_ERROR_MS : PAUSE_MS),
  });
}

export function useJobRequest(job_id: number) {
  return useQuery({
    queryKey: ["job request", job_id],
    queryFn: () => reply(api.GET("/jobs/{job_id}/request", { params: { path: { job_id } } })),
    ...IMMUTABLE,
  });
}
