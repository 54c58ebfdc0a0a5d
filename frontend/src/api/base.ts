import { navigate as go } from "wouter/use-browser-location";

/** The path under which the server is reached, as "/kernelwatch"; empty at the root. */
export const BASE = import.meta.env.PROD
  ? new URL(import.meta.url).pathname.replace(/\/assets\/[^/]+$/, "")
  : "";

/** Goes to a page of the dashboard, from outside a component. */
export function navigate(path: string, options?: { replace: boolean }): void {
  go(BASE + path, options);
}
