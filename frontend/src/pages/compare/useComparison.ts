import { useQuery } from "@tanstack/react-query";
import { api, reply } from "../../api/client";
import type { operations } from "../../api/schema";
import { useSearch } from "../../ui/useSearch";
import { useScope } from "../ScopeFilters";

type Query = operations["get_comparison_by_kernel"]["parameters"]["query"];

/** A part of the comparison that the URL names. */
export function useComparison(part: Omit<Query, "base" | "head">, enabled = true) {
  const { get } = useSearch();
  const { project, testbed } = useScope();
  const threshold = get("percent") ? Number(get("percent")) / 100 : undefined;
  const query = { base: get("base"), head: get("head"), project, testbed, threshold, ...part };
  return useQuery({
    queryKey: ["compare", query],
    queryFn: () => reply(api.GET("/compare/kernels", { params: { query } })),
    enabled,
  });
}
