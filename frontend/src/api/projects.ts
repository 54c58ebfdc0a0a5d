import { useQuery } from "@tanstack/react-query";
import { api, reply } from "./client";
import { allPages } from "./pages";

export function useProjects() {
  return useQuery({
    queryKey: ["projects"],
    queryFn: () =>
      allPages((cursor) => reply(api.GET("/projects", { params: { query: { cursor } } }))),
  });
}
