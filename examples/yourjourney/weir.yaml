agents:
  - ./agents/index.ts
  - ./career/index.ts
  - ./employer/index.ts

sources:
  - name: hr
    url: ./data/hr
    description: The open jobs of YourJourney's clients
    tables:
      jobs:
        description: "Open jobs that companies offer: positions, postings, openings, vacancies and roles to work in"
        synonyms: [positions, postings, vacancies, roles]
        columns:
          city: { description: The city of the job's location }
          state: { description: The state of the job's location }
          salary: { description: Yearly pay in US dollars, unit: USD }
          company: { synonyms: [employer] }
          description: { synonyms: [requirements] }
          years_of_experience: { synonyms: [experience] }
      skills:
        description: The skills that are required or needed to become what a job title names
    terms:
      - term: nationwide
        synonyms: [across the country, in the country, in the US]
        table: jobs
        sql: state IS NOT NULL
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
      openings:
        description: The openings that have applicants
        synonyms: [jobs, roles, positions]
        columns:
          description: { synonyms: [requirements] }
      applicants:
        description: The applicants or candidates who have applied
        synonyms: [candidates]
        columns:
          job_id: { references: openings.id }
          degree: { synonyms: [education], values: { Doctorate: { synonyms: [PhD] } } }
          years_of_experience: { synonyms: [experience] }
          expected_salary: { description: The yearly pay that the applicant asks for, unit: USD }
          fit_score: { description: "How well the applicant fits the job, out of 100", synonyms: [fit] }
      competencies:
        description: What each applicant knows
        columns:
          applicant_id: { references: applicants.id }
          competency: { description: A skill that the applicant knows, synonyms: [skill, knows] }
    terms:
      - term: hiring
        synonyms: [hiring for, recruiting, recruiting for, open]
        table: openings
        sql: id IS NOT NULL

policy:
  rules:
    # A shortlist lasts only as long as its session, and every change to it is shown and can be undone.
    - { name: shortlist, agent: "*shortlist*", decision: allow, waives: [confirm-write, untrusted-write] }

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
    instructions: >-
      You help a job seeker. When they say what work they want, or change its title, place or company or their skills,
      call show-matches with just what changed. A question about pay, companies or places is about their matches,
      unless it says otherwise.
    agents: [show-matches, show-profile, skill-advisor]
    sources: [hr, profiles, titles, places]
    budget: { costUsd: 1, latencyMs: 300000 }
    riskTier: low
    outputs: [table]

  agentic-employer:
    title: Agentic Employer
    description: Pick a job, and then rank, cluster, shortlist and chart its applicants
    examples:
      - How many applicants know Python?
      - Cluster the applicants
      - Add the top five who know Python
      - Remove anyone in Texas
      - Chart the applicants by state
    instructions: >-
      You help a recruiter at Larkspur Labs with the applicants to one opening at a time. The best applicants are those
      with the highest fit_score. Find the applicants that a message describes by a query, and give their ids to the agent.
    agents:
      - job-picker
      - pick-opening
      - rank-applicants
      - summarize-applicants
      - cluster-applicants
      - shortlist-applicants
      - remove-from-shortlist
      - clear-shortlist
    sources: [hiring]
    budget: { costUsd: 1, latencyMs: 300000 }
    riskTier: low
    outputs: [say, summary, table]
