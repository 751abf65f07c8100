apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "weir.metadata" (dict "root" .) | nindent 2 }}
data:
  weir.yaml: |
    {{- include "weir.config" . | nindent 4 }}
  {{- if .Values.reconciler.enabled }}
  agent.yaml: |
    {{- include "weir.agentTemplate" . | nindent 4 }}
  {{- end }}
