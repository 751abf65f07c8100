{{- range (include "weir.workloads" . | fromJson).all }}
{{- $_ := set . "root" $ }}
{{- $target := printf "%s-%s" (include "weir.name" $) .component }}
{{- if eq .autoscaling.kind "hpa" }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "weir.metadata" . | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ $target }} }
  minReplicas: {{ int .autoscaling.minReplicas }}
  maxReplicas: {{ int .autoscaling.maxReplicas }}
  metrics:
    - type: ContainerResource
      containerResource:
        name: cpu
        container: weir
        target: { type: Utilization, averageUtilization: {{ int .autoscaling.cpuPercent }} }
{{- else if eq .autoscaling.kind "keda" }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "weir.metadata" . | nindent 2 }}
spec:
  scaleTargetRef: { name: {{ $target }} }
  minReplicaCount: {{ int .autoscaling.minReplicas }}
  maxReplicaCount: {{ int .autoscaling.maxReplicas }}
  triggers:
    - type: prometheus
      metadata:
        serverAddress: {{ quote $.Values.metrics.prometheusUrl }}
        query: sum(weir_firings_backlog{namespace="{{ $.Release.Namespace }}",pod=~"{{ $target }}-[a-z0-9]+-[a-z0-9]{5}"})
        threshold: {{ int .autoscaling.backlogPerReplica | quote }}
{{- end }}
{{- end }}
