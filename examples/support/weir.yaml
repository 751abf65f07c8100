agents:
  - ./shop-api.ts

sources:
  - name: shop
    url: ./shop
    tables:
      orders:
        columns:
          total: { unit: EUR }
    metrics:
      - {
          name: revenue,
          table: orders,
          aggregate: sum,
          of: total,
          where: status <> 'cancelled',
          datedBy: ordered_on,
          unit: EUR,
        }
  - name: policies
    url: ./policies

policy:
  rules:
    - name: large-refund
      agent: refund-order
      when: args.amount > 100
      decision: ask
      reason: A refund over 100 EUR needs a team lead.

applications:
  support:
    title: Shop support
    instructions: You help the support staff of a bicycle shop. Before you offer a refund, check the returns policy.
    agents: [track-parcel, refund-order]
    sources: [shop, policies]
    timeZone: Europe/Amsterdam
    examples:
      - Where is order 1007?
      - Revenue by country
      - How long do customers have to return an item?
      - Refund 20 EUR on order 1003

# A chat model is optional. With one, the assistant reads any wording, in any language.
# model: anthropic/claude-sonnet-5
