agents:
  - ./agents/index.ts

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

applications:
  job-search:
    agents: [profiler, job-matcher, presenter]
    sources: [hr, profiles, titles, places]
    budget: { costUsd: 0.25, latencyMs: 300000 }
    riskTier: low
    outputs: [text]
