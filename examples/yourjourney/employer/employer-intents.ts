import { intentClassifier } from "weir/library";

/** The first word of a command's example is also a verb that `readCommand` passes over. */
export const EXAMPLES = {
  add: [
    "Add the best three",
    "Add everyone from Ohio",
    "Shortlist them",
    "Put her on the shortlist",
    "Include those two",
  ],
  remove: [
    "Remove everyone",
    "Remove him from the shortlist",
    "Drop the weakest two",
    "Take them off",
    "Exclude those",
  ],
  shortlist: ["Show my shortlist", "Who is on the shortlist?", "What does the shortlist look like?", "The shortlist"],
  rank: ["Rank them", "Rank the candidates", "Order them by fit", "Best candidates", "Who are the best?", "Top ten"],
  cluster: ["Cluster them", "Cluster the candidates", "Group similar people", "Segment the pool into four groups"],
  chart: ["Chart them by degree", "Plot the average per city", "Graph it", "Draw a bar chart", "Visualize the numbers"],
  summarize: ["Summarize the pool", "Give me a summary", "Overview", "Recap the job"],
  question: [
    "How many applicants are there?",
    "How many have a doctorate in each state?",
    "Which applicants live in Ohio?",
    "Who knows the most?",
    "Who has the highest expected salary?",
    "What is the average experience?",
    "List the names of applicants with more than 3 years",
    "Show the cities that they are from",
  ],
  greeting: ["Hello", "Hi", "Thanks", "Thank you", "Help", "What can you do?"],
} as const;

export const employerIntents = intentClassifier({
  name: "employer-intents",
  plannable: false,
  description: "Tells what a turn of the Agentic Employer's conversation is for",
  listen: { text: { include: ["user"] } },
  withText: true,
  intents: {
    add: "Adds people to the shortlist",
    remove: "Removes people from the shortlist",
    shortlist: "Asks to see the shortlist",
    rank: "Asks for a ranking by fit",
    cluster: "Asks for groups of similar people",
    chart: "Asks for a chart",
    summarize: "Asks for a summary",
    question: "Any other question about the data",
    greeting: "Greets, thanks, or asks for help",
  },
  examples: EXAMPLES,
});
