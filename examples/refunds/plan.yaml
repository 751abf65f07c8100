# weir run plan.yaml --input ticket=T-1
description: Reads a customer's ticket, looks up the order, and refunds it
steps:
  read:
    agent: ticket-reader
    inputs:
      ticket: { from: input.ticket }
  check:
    agent: order-checker
    inputs:
      ticket: { from: input.ticket }
      claim: { from: read.claim }
  pay:
    agent: issue-refund
    inputs:
      ticket: { from: input.ticket }
      order: { from: check.order }
      amount: { from: check.amount }
outputs:
  receipt: { from: pay.receipt }
