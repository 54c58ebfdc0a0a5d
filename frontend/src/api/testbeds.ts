import { queryOptions } from "@tanstack/react-query";
import { api, reply } from "./client";
import { allPages } from "./pages";

export const TESTBEDS = queryOptions({
  queryKey: ["testbeds"],
  queryFn: () =>
    allPages((cursor) =>
      reply(api.GET("/testbeds", { params: { query: { cursor, limit: 1000 } } })),
    ),
});
