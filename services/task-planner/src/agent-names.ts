/** The agent that has `user` messages planned. It is no step of any plan. */
export const TASK_PLANNER = "task-planner";
/** The data planner's agent. It is chosen by whether the data can answer, which its description cannot tell. */
export const DATA_QUERY = "data-query";
