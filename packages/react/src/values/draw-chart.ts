import type { JsonObject } from "@weir/core";
import { type Loader, parse, View } from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { type Config, compile, type TopLevelSpec } from "vega-lite";

const SERIES_COLORS = 8;

const refuse = (): Promise<never> => Promise.reject(new Error("A chart may load nothing."));
const NO_LOADER: Loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };

/** Colors are CSS variables, so a chart follows the theme without being drawn again. */
function configFor(element: HTMLElement): Config {
  const [text, muted, line] = ["--text", "--muted", "--line"].map((name) => `var(${name})`);
  const category = Array.from({ length: SERIES_COLORS }, (_, at) => `var(--series-${at + 1})`);
  const labels = { labelColor: muted, titleColor: muted, labelFontSize: 11, titleFontWeight: 500 } as const;
  return {
    font: getComputedStyle(element).fontFamily,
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
export async function drawChart(element: HTMLElement, spec: JsonObject, width: number): Promise<() => void> {
  const fitted = spec.mark || spec.layer ? { width, autosize: { type: "fit-x", contains: "padding" } } : {};
  // Pass a copy, since Vega mutates the rows that it is given.
  const whole = { ...structuredClone(spec), ...fitted } as unknown as TopLevelSpec;
  const compiled = compile(whole, { config: configFor(element) }).spec;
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
