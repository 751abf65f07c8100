import { type JsonObject, messageOf, valueAt } from "@weir/core";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Problem } from "../ui/states.tsx";
import { useWidth } from "../ui/use-width.ts";
import { chartRefusal } from "./chart-refusal.ts";

/** A Vega-Lite chart. Vega is large, so it is loaded with the first one. */
export function Chart({ spec }: { readonly spec: JsonObject }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const width = useWidth(element);
  const [failure, setFailure] = useState<string>();
  const refusal = chartRefusal(spec);
  useEffect(() => {
    const target = element.current;
    if (!target || width === 0) return;
    const drawing = import("./draw-chart.ts")
      .then(({ drawChart }) => drawChart(target, spec, width))
      .catch((error: unknown) => setFailure(`This chart cannot be drawn: ${messageOf(error)}`));
    return () => void drawing.then((remove) => remove?.());
  }, [spec, width]);
  if (refusal ?? failure) return <Problem error={refusal ?? failure} />;
  const title = [spec.description, valueAt(spec, ["title", "text"]), spec.title].find(
    (text) => typeof text === "string",
  );
  return (
    <figure className="chart card" aria-label={title || "Chart"}>
      <div ref={element} />
    </figure>
  );
}
