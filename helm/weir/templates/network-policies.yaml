{{- /* Services talk only through Kafka, so none needs to reach another. */ -}}
{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- $workloads := (include "weir.workloads" . | fromJson).all }}
{{- if .Values.reconciler.enabled }}{{ $workloads = append $workloads (omit (include "weir.reconciledAgents" . | fromJson) "manager") }}{{ end }}
{{- range $workloads }}
{{- $_ := set . "root" $ }}
{{- $ingress := list }}
{{- if eq .service "gateway" }}
{{- $rule := dict "ports" (list (dict "port" "http") (dict "port" "grpc")) }}
{{- with $policy.gatewayFrom }}{{ $_ = set $rule "from" . }}{{ end }}
{{- $ingress = append $ingress $rule }}
{{- end }}
{{- with $policy.metricsFrom }}{{ $ingress = append $ingress (dict "from" . "ports" (list (dict "port" "health"))) }}{{ end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "weir.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "weir.selector" . | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.restrictEgress }}, Egress{{ end }}]
  {{- with $ingress }}
  ingress: {{ toJson . }}
  {{- end }}
  {{- if $policy.restrictEgress }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    {{- range concat $policy.egress .egress }}
    - {{ toJson . }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
