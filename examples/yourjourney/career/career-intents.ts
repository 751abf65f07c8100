import { intentClassifier } from "weir/library";

export const careerIntents = intentClassifier({
  name: "career-intents",
  plannable: false,
  description: "Tells what a turn of the Career Assistant's conversation is for",
  listen: { text: { include: ["user"] } },
  withText: true,
  intents: {
    search: "Starts a search, or changes its title, place or company",
    question: "Asks for a fact or a figure about what was found",
    greeting: "Greets, thanks, or asks for help",
  },
  examples: {
    search: [
      "I want to work as a chef",
      "I'm seeking openings near home",
      "Find me paralegal roles",
      "Looking for electrician vacancies",
      "Denver instead",
      "And what about Miami?",
      "What about Microsoft",
      "Try Chicago",
      "Pharmacist jobs in Phoenix",
    ],
    question: [
      "How many of them are there?",
      "How many are in each city?",
      "Which one has the highest salary?",
      "Which companies are they with?",
      "What is the lowest salary?",
      "What are the average years of experience?",
      "What skills are required?",
      "List those with a salary above 100000",
    ],
    greeting: ["Hello", "Hi", "Thanks", "Thank you", "Help", "What can you do?"],
  },
});
