import type { JsonObject } from "@weir/core";
import { type Loader, parse, View } from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { type Config, compile, type TopLevelSpec } from "vega-lite";
import type { Theme } from "../shell/theme.ts";

const PALETTES: Readonly<Record<Theme, readonly string[]>> = {
  light: ["#0e8894", "#d9822b", "#6b5bd2", "#c9487a", "#4c9a3f", "#3573c9", "#a68a1c", "#78848f"],
  dark: ["#45c4d0", "#f0a252", "#a398f5", "#f07fa9", "#7fcb70", "#6fa8f5", "#d9c052", "#9aa6b2"],
};

const refuse = (): Promise<never> => Promise.reject(new Error("A chart may load nothing."));
const NO_LOADER: Loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };

function configFor(element: HTMLElement, theme: Theme): Config {
  const style = getComputedStyle(element);
  const [text, muted, line] = ["--text", "--muted", "--line"].map((name) => style.getPropertyValue(name));
  const category = [...PALETTES[theme]];
  const labels = { labelColor: muted, titleColor: muted, labelFontSize: 11, titleFontWeight: 500 } as const;
  return {
    font: style.fontFamily,
    background: "transparent",
    view: { stroke: null, continuousHeight: 220, step: 24 },
    title: { color: text, subtitleColor: muted, anchor: "start", fontWeight: 600, offset: 12 },
    axis: { ...labels, gridColor: line, domainColor: line, ticks: false, labelPadding: 6, titlePadding: 10 },
    axisQuantitative: { tickCount: 5 },
    legend: { ...labels, orient: "bottom", columns: 3 },
    mark: { color: category[0], tooltip: true },
    bar: { cornerRadiusEnd: 3 },
    text: { color: text },
    range: { category },
  };
}

/** Draws with expressions interpreted, never compiled to code. Returns a function that removes the chart. */
export async function drawChart(
  element: HTMLElement,
  spec: JsonObject,
  width: number,
  theme: Theme,
): Promise<() => void> {
  const fitted = spec.mark || spec.layer ? { width, autosize: { type: "fit-x", contains: "padding" } } : {};
  // Vega marks the rows that it is given, so it gets a copy.
  const whole = { ...structuredClone(spec), ...fitted } as unknown as TopLevelSpec;
  const compiled = compile(whole, { config: configFor(element, theme) }).spec;
  // A bound signal could take over any element of the page by its selector.
  const signals = compiled.signals?.map((signal) => ({ ...signal, bind: undefined }));
  const runtime = parse({ ...compiled, signals }, undefined, { ast: true });
  const view = new View(runtime, {
    expr: expressionInterpreter,
    loader: NO_LOADER,
    renderer: "svg",
    container: element,
  });
  await view.runAsync();
  return () => view.finalize();
}
