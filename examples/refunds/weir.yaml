agents:
  - ./agents.ts

policy: ./policy.yaml

sources:
  # Customers write these, so they stay untrusted.
  - name: tickets
    url: ./tickets.csv
  - name: orders
    url: ./orders.csv
    labels: { trusted: true }
    tables:
      orders:
        columns:
          card: { labels: { audience: [finance] } }
