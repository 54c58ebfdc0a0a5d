import { useQuery } from "@tanstack/react-query";
import { api, reply } from "./client";

export function useSession() {
  return useQuery({ queryKey: ["session"], queryFn: () => reply(api.GET("/session")) });
}

export function signIn(token: string) {
  return reply(api.POST("/session", { body: { token } }));
}

/** `compare` is the right to jobs that enter no history. */
export type Right = "compare" | "submit" | "admin";

export function useMay(right: Right): boolean {
  const { role, compare_only } = useSession().data ?? {};
  if (compare_only && right !== "compare") return false;
  return role === "admin" || (role === "submit" && right !== "admin");
}
