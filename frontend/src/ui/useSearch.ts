import { navigate, useSearch as useRawSearch } from "wouter/use-browser-location";

type SearchValues = Record<string, string | number | null | undefined>;

/** A path with a query, from which empty values are left out. */
export function withQuery(path: string, values: SearchValues): string {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

/** A change adds to the browser's history unless it `replace`s. */
function set(values: SearchValues, options?: { replace: boolean }): void {
  const current = Object.fromEntries(new URLSearchParams(location.search));
  navigate(withQuery(location.pathname, { ...current, ...values }), options);
}

/** A view's state lives in its URL. */
export function useSearch() {
  // The router's own hook decodes twice, which turns the name `a%20b` into `a b`.
  const text = useRawSearch();
  const params = new URLSearchParams(text);
  return { text, get: (name: string) => params.get(name) ?? "", set };
}
