# weir policy test policy.cases.yaml
- name: a small refund is paid at once
  agent: { name: issue-refund, effect: once }
  args: { order: A-1001, amount: 100 }
  expect: allow

- name: a large one waits for a person
  agent: { name: issue-refund, effect: once }
  args: { order: A-1002, amount: 100.01 }
  expect: ask
  rule: large-refund

- name: no one can approve one above the ceiling
  agent: { name: issue-refund, effect: once }
  args: { order: A-1003, amount: 1890 }
  expect: deny
  rule: refund-ceiling

- name: even a small one waits if it skipped the checker
  agent: { name: issue-refund, effect: once }
  args: { order: A-1001, amount: 5 }
  labels: { trusted: false }
  expect: ask
  rule: untrusted-write

- name: card numbers never reach a model
  agent: ticket-reader
  model: any-model
  labels: { audience: [finance] }
  expect: deny
  rule: audience
