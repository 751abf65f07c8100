# Prometheus alerting rules for Weir. They assume that its targets have a job whose name contains "weir".
# Check a change with: promtool test rules deploy/monitoring/alerts.test.yaml
groups:
  - name: weir
    rules:
      - alert: WeirProcessDown
        expr: up{job=~".*weir.*"} == 0 or weir_healthy == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not answer, or has stalled. Read its log, and run weir doctor."
      - alert: WeirCoordinatorMissing
        expr: absent(weir_oldest_firing_age_seconds)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No coordinator reports. Runs, timers and most other alerts wait for one.
      - alert: WeirArchiveLagging
        expr: sum(max by (partition) (min_over_time(weir_archive_lag_records[10m]))) > 10000
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The archiver is far behind. What Kafka's retention deletes first is lost.
      - alert: WeirArchiverStopped
        # Little traffic never makes a large lag. A live archiver lowers it, or brings it to 0.
        expr: min_over_time(weir_archive_lag_records[1h]) > 0 and resets(weir_archive_lag_records[1h]) == 0
        for: 1h
        labels: { severity: critical }
        annotations:
          summary: "Partition {{ $labels.partition }} is not being archived. Start the archiver before Kafka's retention ends."
      - alert: WeirBacklog
        expr: sum by (agent) (weir_firings_backlog) > 100
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Firings of {{ $labels.agent }} wait for a worker. Add replicas, or raise its concurrency."
      - alert: WeirFiringStuck
        expr: max(weir_oldest_firing_age_seconds) > 900
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "A firing has been open for over 15 minutes. See: weir runs list --stuck"
      - alert: WeirRunsFailing
        expr: sum(rate(weir_runs_total{status="failed"}[10m])) / sum(rate(weir_runs_total[10m])) > 0.1
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: "Over a tenth of runs fail. See: weir runs list --failed"
      - alert: WeirGatewayErrors
        expr: >-
          sum(rate(weir_http_request_duration_seconds_count{status=~"5.."}[5m]))
          / sum(rate(weir_http_request_duration_seconds_count[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Over a twentieth of calls to the gateway fail. Check Kafka, MongoDB and the disk.
      - alert: WeirSpendSurge
        expr: >-
          sum(increase(weir_spend_usd_total[1h])) > 10
          unless sum(increase(weir_spend_usd_total[1h])) <= 3 * sum(increase(weir_spend_usd_total[1h] offset 1d))
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "The last hour cost over $10, and over three times the same hour yesterday. See: weir usage"
      - alert: WeirDenials
        expr: sum by (rule) (increase(weir_verdicts_total{decision="deny"}[15m])) > 50
        labels: { severity: warning }
        annotations:
          summary: "The rule {{ $labels.rule }} denies many actions. See: weir audit"
      - alert: WeirRecordsSetAside
        expr: max(weir_set_aside_records) > max(min_over_time(weir_set_aside_records[1d]))
        labels: { severity: warning }
        annotations:
          summary: "Records could not be decoded. See: weir sessions set-aside"
