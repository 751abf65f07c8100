import type { Json } from "@weir/core";
import { memo, type ReactNode } from "react";
import { Boundary } from "../ui/states.tsx";
import { Chart } from "./chart.tsx";
import { JsonTree } from "./json-tree.tsx";
import { Markdown } from "./markdown.tsx";
import { shapeOf } from "./shape.ts";
import { TableView } from "./table-view.tsx";

function Drawn({ value }: { readonly value: Json | undefined }): ReactNode {
  const shape = shapeOf(value);
  switch (shape.kind) {
    case "text":
      return <Markdown text={shape.text} />;
    case "table":
      return <TableView table={shape.table} />;
    case "chart":
      return <Chart spec={shape.spec} />;
    case "json":
      return <JsonTree value={value} />;
  }
}

export const ValueView = memo(
  ({ value }: { readonly value: Json | undefined }): ReactNode => (
    <Boundary>
      <Drawn value={value} />
    </Boundary>
  ),
);

/** An agent's inputs or outputs, each under its port's name. */
export function PortValues({ values }: { readonly values: Readonly<Record<string, Json | undefined>> }): ReactNode {
  const ports = Object.entries(values);
  if (ports.length === 0) return <p className="muted">None</p>;
  return ports.map(([port, value]) => (
    <div key={port} className="stack tight">
      <span className="port">{port}</span>
      <ValueView value={value} />
    </div>
  ));
}
