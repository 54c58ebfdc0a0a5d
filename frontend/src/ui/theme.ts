import { useSyncExternalStore } from "react";

type Theme = "light" | "dark";

const KEY = "kernelwatch-theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<() => void>();
const root = document.documentElement;

function systemTheme(): Theme {
  return system.matches ? "dark" : "light";
}

function apply(): void {
  root.dataset.theme = localStorage.getItem(KEY) ?? systemTheme();
  for (const listener of listeners) listener();
}

system.addEventListener("change", apply);
apply();

/** Switching back to the system's theme means following the system again. */
export function toggleTheme(): void {
  const next = root.dataset.theme === "dark" ? "light" : "dark";
  if (next === systemTheme()) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, next);
  apply();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useTheme(): Theme {
  return useSyncExternalStore(subscribe, () => root.dataset.theme as Theme);
}
