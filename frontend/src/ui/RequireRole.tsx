import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { type Right, useMay, useSession } from "../api/session";
import { useSearch, withQuery } from "./useSearch";

export function useSignInPath(): string {
  const [path] = useLocation();
  return withQuery("/sign-in", { next: path + useSearch().text });
}

/** Controls that write. Whoever may not use them is told what it takes. */
export function RequireRole({
  right = "submit",
  to,
  children,
}: {
  right?: Right;
  to: string;
  children: ReactNode;
}) {
  const { signed_in: signedIn, compare_only } = useSession().data ?? {};
  const signInPath = useSignInPath();
  if (useMay(right)) return children;
  return (
    <p className="muted">
      {compare_only && "Your token may only compare. "}
      <Link href={signInPath}>Sign in</Link>
      {(signedIn || right === "admin") &&
        ` with ${right === "admin" ? "an admin" : "a submit"} token`}{" "}
      to {to}.
    </p>
  );
}
