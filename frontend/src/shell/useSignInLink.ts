import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import { cache } from "../api/cache";
import { signIn } from "../api/session";

/** Signs in with the code in the link that the server prints, and takes it out of the address bar. */
export function useSignInLink() {
  const code = useLocationProperty(() => new URLSearchParams(location.hash.slice(1)).get("token"));
  const { mutate, isPending, error } = useMutation({
    mutationFn: signIn,
    onSuccess: async (session) => {
      await cache.cancelQueries({ queryKey: ["session"] });
      cache.setQueryData(["session"], session);
    },
  });
  useEffect(() => {
    if (!code) return;
    mutate(code);
    history.replaceState(null, "", location.pathname + location.search);
  }, [code, mutate]);
  return { isPending: isPending || Boolean(code), error };
}
