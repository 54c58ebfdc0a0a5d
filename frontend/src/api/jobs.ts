import { useQuery } from "@tanstack/react-query";
import { navigate } from "./base";
import { IMMUTABLE } from "./cache";
import { api, reply, type Schemas } from "./client";

export function useCatalogue() {
  return useQuery({
    queryKey: ["catalogue"],
    queryFn: () => reply(api.GET("/catalogue")),
    ...IMMUTABLE,
  });
}

/** Goes to the page of the job that a request makes. */
export async function openJob(request: Parameters<typeof reply<Schemas["Job"]>>[0]): Promise<void> {
  navigate(`/jobs/${(await reply(request)).id}`);
}

export function startJob(body: Schemas["JobRequestInput"]): Promise<void> {
  return openJob(api.POST("/jobs", { body }));
}
