import { useSyncExternalStore } from "react";

export type Theme = "light" | "dark";

const CHOICE = "weir.theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<() => void>();

function current(): Theme {
  const chosen = localStorage.getItem(CHOICE);
  if (chosen === "light" || chosen === "dark") return chosen;
  return system.matches ? "dark" : "light";
}

function apply(): void {
  document.documentElement.dataset.theme = current();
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
