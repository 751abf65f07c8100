import "@xyflow/react/dist/base.css";
import { isServiceAddress, type Step } from "@weir/core";
import type { RunTrace } from "@weir/react";
import { duration, usd, useWidth } from "@weir/react";
import {
  Background,
  Controls,
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
} from "@xyflow/react";
import { type ReactNode, useMemo, useRef } from "react";
import { layOut } from "./lay-out.ts";
import { LOOKS, type StepState, stepState, stepUsage } from "./step-state.ts";

const NODE = { width: 196, height: 74 };
const GAP = { along: 44, across: 20 };
/** In a view narrower than this, the graph runs top to bottom. */
const UPRIGHT_BELOW_PX = 520;
const FIT = { maxZoom: 1, padding: "18px" } as const;

type StepNode = Node<{
  readonly target: string;
  readonly state: StepState;
  readonly figures?: string;
  readonly isUpright: boolean;
  readonly isSelected: boolean;
  select(): void;
}>;

/** Who does a step: an agent, a strategy that the optimizer put in its place, a sub-plan or a person. */
function targetOf({ agent, capability, plan, properties }: Step): string {
  const strategy = agent !== undefined && isServiceAddress(agent) ? properties?.[agent] : undefined;
  if (typeof strategy === "object" && strategy !== null && "about" in strategy) return String(strategy.about);
  return agent ?? (capability ? `any ${capability}` : plan ? `plan ${plan}` : "a person");
}

function StepBox({ id, data }: NodeProps<StepNode>): ReactNode {
  const { target, state, figures, isUpright, isSelected, select } = data;
  return (
    <>
      <Handle type="target" position={isUpright ? Position.Top : Position.Left} isConnectable={false} />
      <button type="button" className={`step ${state}`} aria-pressed={isSelected} onClick={select}>
        <strong className="clip">{id}</strong>
        {target !== id && <span className="muted clip">{target}</span>}
        <span className="row">
          <span className={`dot ${state}`} />
          <span className="grow clip">{LOOKS[state].label}</span>
          <span className="muted figure">{figures}</span>
        </span>
      </button>
      <Handle type="source" position={isUpright ? Position.Bottom : Position.Right} isConnectable={false} />
    </>
  );
}

const NODE_TYPES = { step: StepBox };

interface PlanGraphProps {
  readonly run: RunTrace;
  readonly selected?: string;
  onSelect(step: string): void;
}

export default function PlanGraph({ run, selected, onSelect }: PlanGraphProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const isUpright = width < UPRIGHT_BELOW_PX;
  const placed = useMemo(() => (run.plan ? layOut(run.plan) : []), [run.plan]);
  const states = new Map(placed.map(({ name }) => [name, stepState(run, name)]));
  const nodes = placed.map(({ name, step, layer, lane }): StepNode => {
    const { costUsd, latencyMs } = stepUsage(run.calls.get(name) ?? []);
    const figures = latencyMs === undefined ? undefined : costUsd > 0 ? usd(costUsd) : duration(latencyMs);
    const position = isUpright
      ? { x: lane * (NODE.width + GAP.across), y: layer * (NODE.height + GAP.along * 0.6) }
      : { x: layer * (NODE.width + GAP.along), y: lane * (NODE.height + GAP.across) };
    const state = states.get(name) as StepState;
    const data = {
      target: targetOf(step),
      state,
      figures,
      isUpright,
      isSelected: name === selected,
      select: () => onSelect(name),
    };
    return { id: name, type: "step", position, data, ...NODE, measured: NODE };
  });
  const edges = placed.flatMap(({ name, after }) =>
    after.map(
      (source): Edge => ({
        id: `${source} ${name}`,
        source,
        target: name,
        markerEnd: {
          type: MarkerType.Arrow,
          color: states.get(source) === "done" ? "var(--accent)" : "var(--edge)",
          strokeWidth: 1.5,
        },
        animated: states.get(name) === "running",
        className: states.get(source) === "done" ? "fed" : undefined,
      }),
    ),
  );
  const layers = (placed.at(-1)?.layer ?? 0) + 1;
  return (
    <div ref={frame} className="graph" style={isUpright ? { height: Math.min(layers, 4) * 96 + 40 } : undefined}>
      {width > 0 && (
        <ReactFlow
          key={`${run.id} ${width} ${placed.map(({ name }) => name)}`}
          {...{ nodes, edges }}
          nodeTypes={NODE_TYPES}
          fitView
          fitViewOptions={FIT}
          minZoom={0.1}
          nodesDraggable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          zoomOnScroll={false}
          preventScrolling={false}
        >
          <Background gap={16} />
          {!isUpright && <Controls showInteractive={false} fitViewOptions={FIT} orientation="horizontal" />}
        </ReactFlow>
      )}
    </div>
  );
}
