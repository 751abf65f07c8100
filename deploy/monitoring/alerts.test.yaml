# For promtool: each alert is quiet at first, and fires once its trouble has lasted.
rule_files: [alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="weir",instance="a"}', values: 1 0x20 }
      - { series: 'up{job="other",instance="b"}', values: 0x20 }
    promql_expr_test:
      - { eval_time: 1m, expr: &WeirProcessDown 'count(ALERTS{alertname="WeirProcessDown",alertstate="firing"})' }
      - { eval_time: 10m, expr: *WeirProcessDown, exp_samples: [{ labels: "{}", value: 1 }] }
  - interval: 1m
    input_series:
      - { series: "weir_oldest_firing_age_seconds", values: 0 0 stale }
    promql_expr_test:
      - {
          eval_time: 1m,
          expr: &WeirCoordinatorMissing 'count(ALERTS{alertname="WeirCoordinatorMissing",alertstate="firing"})',
        }
      - { eval_time: 15m, expr: *WeirCoordinatorMissing, exp_samples: [{ labels: "{}", value: 1 }] }
  - interval: 1m
    input_series:
      - { series: 'weir_archive_lag_records{partition="0"}', values: 0+1000x40 }
    promql_expr_test:
      - { eval_time: 1m, expr: &WeirArchiveLagging 'count(ALERTS{alertname="WeirArchiveLagging",alertstate="firing"})' }
      - { eval_time: 30m, expr: *WeirArchiveLagging, exp_samples: [{ labels: "{}", value: 1 }] }
  - interval: 1m
    input_series:
      - { series: 'weir_archive_lag_records{partition="0"}', values: 0 3x160 }
      - { series: 'weir_archive_lag_records{partition="1"}', values: 0x160 }
    promql_expr_test:
      - {
          eval_time: 1m,
          expr: &WeirArchiverStopped 'count(ALERTS{alertname="WeirArchiverStopped",alertstate="firing"})',
        }
      - { eval_time: 150m, expr: *WeirArchiverStopped, exp_samples: [{ labels: "{}", value: 1 }] }
  - interval: 1m
    input_series:
      - { series: 'weir_firings_backlog{agent="a",instance="1"}', values: 0 60x20 }
      - { series: 'weir_firings_backlog{agent="a",instance="2"}', values: 0 60x20 }
    promql_expr_test:
      - { eval_time: 1m, expr: &WeirBacklog 'count(ALERTS{alertname="WeirBacklog",alertstate="firing"})' }
      - { eval_time: 15m, expr: *WeirBacklog, exp_samples: [{ labels: "{}", value: 1 }] }
  - interval: 1m
    input_series:
      - { series: "weir_oldest_firing_age_seconds", values: 0+60x30 }
    promql_expr_test:
      - { eval_time: 1m, expr: &WeirFiringStuck 'count(ALERTS{alertname="WeirFiringStuck",alertstate="firing"})' }
      - { eval_time: 25m, expr: *WeirFiringStuck, exp_samples: [{ labels: "{}", value: 1 }] }
  - interval: 1m
    input_series:
      - { series: 'weir_runs_total{status="failed"}', values: 0+2x30 }
      - { series: 'weir_runs_total{status="done"}', values: 0+8x30 }
    promql_expr_test:
      - { eval_time: 1m, expr: &WeirRunsFailing 'count(ALERTS{alertname="WeirRunsFailing",alertstate="firing"})' }
      - { eval_time: 20m, expr: *WeirRunsFailing, exp_samples: [{ labels: "{}", value: 1 }] }
  - interval: 1m
    input_series:
      - { series: 'weir_http_request_duration_seconds_count{status="503"}', values: 0+1x20 }
      - { series: 'weir_http_request_duration_seconds_count{status="200"}', values: 0+9x20 }
    promql_expr_test:
      - { eval_time: 1m, expr: &WeirGatewayErrors 'count(ALERTS{alertname="WeirGatewayErrors",alertstate="firing"})' }
      - { eval_time: 10m, expr: *WeirGatewayErrors, exp_samples: [{ labels: "{}", value: 1 }] }
  - interval: 1m
    input_series:
      - { series: "weir_spend_usd_total", values: 0+1x70 }
    promql_expr_test:
      - { eval_time: 1m, expr: &WeirSpendSurge 'count(ALERTS{alertname="WeirSpendSurge",alertstate="firing"})' }
      - { eval_time: 60m, expr: *WeirSpendSurge, exp_samples: [{ labels: "{}", value: 1 }] }
  - interval: 1m
    input_series:
      - { series: 'weir_verdicts_total{decision="deny",rule="r"}', values: 0+10x20 }
    promql_expr_test:
      - { eval_time: 1m, expr: &WeirDenials 'count(ALERTS{alertname="WeirDenials",alertstate="firing"})' }
      - { eval_time: 15m, expr: *WeirDenials, exp_samples: [{ labels: "{}", value: 1 }] }
  - interval: 1m
    input_series:
      - { series: "weir_set_aside_records", values: 0 0 1x10 }
    promql_expr_test:
      - {
          eval_time: 1m,
          expr: &WeirRecordsSetAside 'count(ALERTS{alertname="WeirRecordsSetAside",alertstate="firing"})',
        }
      - { eval_time: 5m, expr: *WeirRecordsSetAside, exp_samples: [{ labels: "{}", value: 1 }] }
