import { useCallback } from "react";
import { useLocation, useSearchParams } from "wouter";

export type SearchValues = Record<string, string | number | null | undefined>;

/** A path with a query, from which empty values are left out. */
export function withQuery(path: string, values: SearchValues): string {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

/** A view's state lives in its URL. A change adds to the browser's history unless it `replace`s. */
export function useSearch() {
  const [params] = useSearchParams();
  const [, navigate] = useLocation();
  const set = useCallback(
    (values: SearchValues, options?: { replace: boolean }) => {
      const current = Object.fromEntries(new URLSearchParams(location.search));
      navigate(withQuery(location.pathname, { ...current, ...values }), options);
    },
    [navigate],
  );
  return { get: (name: string) => params.get(name) ?? "", set };
}
