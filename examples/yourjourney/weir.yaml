agents:
  - ./agents/index.ts
  - ./conversation/index.ts
  - ./career/index.ts
  - ./employer/index.ts

sources:
  - name: hr
    url: ./data/hr
    description: What YourJourney's clients are hiring for
    tables:
      jobs:
        description: "Open jobs that companies offer: positions, postings, openings, vacancies and roles to work in"
        columns:
          city: { description: The city of the job's location }
          state: { description: The state of the job's location }
          salary: { description: Yearly pay in US dollars }
      skills:
        description: The skills that are required or needed to become what a job title names
  - name: profiles
    url: ./data/profiles.jsonl
    description: Job seekers' profiles
  - name: titles
    url: ./data/titles.csv
    description: A graph that links each title to its occupation
    graph:
      nodes: [{ label: title }]
      relations:
        - { name: belongs_to, from: title, to: title, edges: { table: titles, from: source, to: target } }
  - name: places
    url: ./data/places.csv
    description: The cities that each region includes
  - name: hiring
    url: ./data/hiring
    description: Who has applied to Larkspur Labs
    tables:
      applicants:
        description: The applicants or candidates who have applied
        columns:
          expected_salary: { description: The yearly pay that the applicant asks for }
      knows:
        description: What each applicant knows
        columns:
          applicant_id: { references: applicants.id }
          knows: { description: A skill that the applicant knows }

applications:
  job-search:
    title: Job search
    description: Finds open jobs for a title and a region, by a plan that Weir makes from the request
    examples: ["I am looking for a data scientist position in SF bay area.", "nurse jobs around Boston"]
    agents: [profiler, job-matcher, presenter]
    sources: [hr, profiles, titles, places]
    budget: { costUsd: 0.25, latencyMs: 300000 }
    riskTier: low
    outputs: [text]

  career-assistant:
    title: Career Assistant
    description: Tell it what job you want, check your profile, and ask about the matches
    examples:
      - I am looking for a data scientist position in SF bay area.
      - What about Seattle?
      - What is the average salary?
    agents:
      - career-assistant
      - { agent: profiler, properties: { showsForm: true } }
      - job-matcher
      - nl2q
      - query-executor
      - query-summarizer
    listen:
      profiler: { criteria: { include: [criteria] } }
      job-matcher: { profile: { include: ["form:profile", revised] } }
    sources: [hr, profiles, titles, places]
    midRun: queue
    budget: { costUsd: 1, latencyMs: 300000 }
    riskTier: low
    outputs: [say, summary, table, chart]

  agentic-employer:
    title: Agentic Employer
    description: Pick a job, and then rank, cluster, shortlist and chart its applicants
    examples:
      - How many applicants know Python?
      - Cluster the applicants
      - Add the top five who know Python
      - Remove anyone in Texas
      - Chart the applicants by state
    agents: [agentic-employer, nl2q, query-executor, query-summarizer]
    sources: [hr, hiring]
    midRun: queue
    budget: { costUsd: 1, latencyMs: 300000 }
    riskTier: low
    outputs: [say, summary, table, chart]
