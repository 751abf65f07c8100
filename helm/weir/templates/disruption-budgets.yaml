{{- $workloads := (include "weir.workloads" . | fromJson).all }}
{{- if .Values.reconciler.enabled }}{{ $workloads = append $workloads (omit (include "weir.reconciledAgents" . | fromJson) "manager") }}{{ end }}
{{- range $workloads }}
{{- $_ := set . "root" $ }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "weir.metadata" . | nindent 2 }}
spec:
  maxUnavailable: {{ .maxUnavailable }}
  # An outage of Kafka must not hold up the draining of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "weir.selector" . | nindent 6 }}
{{- end }}
