import { useSyncExternalStore } from "react";

export type Theme = "light" | "dark";

const CHOICE = "weir.theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<() => void>();

function wanted(): Theme {
  const chosen = localStorage.getItem(CHOICE);
  if (chosen === "light" || chosen === "dark") return chosen;
  return system.matches ? "dark" : "light";
}

/** Chromium sends no change event for a query that was read since it changed, so a render must not read it. */
const current = (): Theme => document.documentElement.dataset.theme as Theme;

function apply(): void {
  document.documentElement.dataset.theme = wanted();
  for (const listener of listeners) listener();
}

system.addEventListener("change", apply);
apply();

export function toggleTheme(): void {
  localStorage.setItem(CHOICE, current() === "dark" ? "light" : "dark");
  apply();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The system's theme, until the user chooses one. */
export const useTheme = (): Theme => useSyncExternalStore(subscribe, current);
