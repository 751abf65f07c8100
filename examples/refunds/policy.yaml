rules:
  - name: small-refund
    agent: issue-refund
    when: args.amount <= 100
    decision: allow

  - name: large-refund
    agent: issue-refund
    when: args.amount > 100
    decision: ask
    reason: A refund over $100 needs a second pair of eyes.
    expiresMs: 172800000 # two days

  - name: refund-ceiling
    agent: issue-refund
    when: args.amount > 1000
    decision: deny
    reason: A refund over $1,000 goes through finance, and never through support.

# What it returns has been checked against the shop's own records, so it may steer a payment.
validators:
  order-checker: { trusted: true }

requireDeclarations: true
