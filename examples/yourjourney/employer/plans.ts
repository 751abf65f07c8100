import type { PlanInput } from "weir";
import type { DataQuestion } from "weir/library";

export function reviewPlan(job: number, among?: number[]): PlanInput {
  return {
    description: "Ranks a job's applicants, and summarizes the notes on the best",
    steps: {
      rank: { agent: "applicant-ranker", inputs: { job: { value: job }, ...(among && { among: { value: among } }) } },
      summarize: { agent: "summarizer", inputs: { text: { from: "rank.notes" } } },
    },
    outputs: { summary: { from: "summarize.summary" } },
  };
}

export function clusterPlan(job: number, among: number[], count: number | null): PlanInput {
  return {
    description: "Clusters a job's applicants, and draws the sizes of the groups",
    steps: {
      cluster: {
        agent: "applicant-clusterer",
        inputs: { job: { value: job }, among: { value: among }, ...(count && { count: { value: count } }) },
      },
      draw: { agent: "visualizer", inputs: { table: { from: "cluster.table" } } },
    },
    outputs: { chart: { from: "draw.chart" } },
  };
}

export function chartPlan(question: DataQuestion): PlanInput {
  return {
    description: "Answers a question with a chart",
    steps: {
      translate: { agent: "nl2q", inputs: { question: { value: question } } },
      run: { agent: "query-executor", inputs: { query: { from: "translate.query" } } },
      draw: { agent: "visualizer", inputs: { table: { from: "run.table" } } },
    },
    outputs: { chart: { from: "draw.chart" } },
  };
}
