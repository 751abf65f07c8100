{{- if .Values.metrics.podMonitor }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "weir.metadata" (dict "root" .) | nindent 2 }}
    {{- range $key, $value := .Values.metrics.podMonitorLabels }}
    {{ $key }}: {{ quote $value }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "weir.selector" (dict "root" .) | nindent 6 }}
  podMetricsEndpoints:
    - { port: health, path: /metrics }
{{- end }}
