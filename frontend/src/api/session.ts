import { useQuery } from "@tanstack/react-query";
import { api, reply } from "./client";

export function useSession() {
  return useQuery({ queryKey: ["session"], queryFn: () => reply(api.GET("/session")) });
}

export function signIn(token: string) {
  return reply(api.POST("/session", { body: { token } }));
}

export type Right = "submit" | "admin";

export function useMay(right: Right): boolean {
  const role = useSession().data?.role;
  return role === "admin" || role === right;
}
