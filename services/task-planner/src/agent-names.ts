/** The name of the agent that plans `user` messages. It is never a step of a plan. */
export const TASK_PLANNER = "task-planner";
/** The name of the data planner's agent. It is chosen by asking whether the data can answer, not by its description. */
export const DATA_QUERY = "data-query";
