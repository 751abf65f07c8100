{{- /* What the schema cannot say, or not in words that name the mend. */ -}}
{{- $v := .Values -}}
{{- if not $v.image }}{{ fail "Set image to the one that you built from deploy/Dockerfile." }}{{ end -}}
{{- if not $v.kafka.brokers }}{{ fail "Set kafka.brokers to a list of HOST:PORT." }}{{ end -}}
{{- if eq (empty $v.mongodb.url) (empty $v.mongodb.existingSecret) -}}
  {{- fail "Set one of mongodb.existingSecret and mongodb.url." -}}
{{- end -}}
{{- if contains "@" $v.mongodb.url }}{{ fail "mongodb.url holds a login. Put it in a Secret, and set mongodb.existingSecret." }}{{ end -}}
{{- if eq $v.kafka.sasl.mechanism "aws-msk-iam" -}}
  {{- if not $v.kafka.sasl.region }}{{ fail "aws-msk-iam needs kafka.sasl.region." }}{{ end -}}
{{- else if and $v.kafka.sasl.mechanism (not (and $v.kafka.sasl.username $v.kafka.sasl.existingSecret)) -}}
  {{- fail "kafka.sasl.mechanism needs kafka.sasl.username and kafka.sasl.existingSecret." -}}
{{- end -}}
{{- if and $v.kafka.tls.existingSecret (not $v.kafka.tls.enabled) }}{{ fail "kafka.tls.existingSecret needs kafka.tls.enabled." }}{{ end -}}
{{- if and $v.reconciler.enabled (not $v.reconciler.imagePrefixes) -}}
  {{- fail "Set reconciler.imagePrefixes to the registries or repositories that agents may come from." -}}
{{- end -}}
{{- if and $v.ingress.enabled (not $v.ingress.host) }}{{ fail "Set ingress.host." }}{{ end -}}
{{- if and $v.metrics.podMonitor (not $v.metrics.enabled) }}{{ fail "metrics.podMonitor needs metrics.enabled." }}{{ end -}}
{{- if and $v.networkPolicy.enabled $v.networkPolicy.restrictEgress (not $v.networkPolicy.egress) -}}
  {{- fail "With networkPolicy.restrictEgress, list the ways to Kafka and MongoDB in networkPolicy.egress." -}}
{{- end -}}
{{- if and $v.networkPolicy.enabled $v.metrics.enabled (not $v.networkPolicy.metricsFrom) -}}
  {{- fail "No one could read the metrics. Name Prometheus in networkPolicy.metricsFrom." -}}
{{- end -}}

{{- $seen := dict -}}
{{- range (include "weir.workloads" . | fromJson).all -}}
  {{- if hasKey $seen .component }}{{ fail (printf "Two factories are named %s. Rename one." .name) }}{{ end -}}
  {{- $_ := set $seen .component true -}}
  {{- if and .name (not (or .image .agents .only)) }}{{ fail (printf "The factory %s would host nothing. Give it image, agents or only." .name) }}{{ end -}}
  {{- if and (eq .autoscaling.kind "keda") (not (and $v.metrics.enabled $v.metrics.prometheusUrl)) -}}
    {{- fail (printf "%s scales with KEDA, which needs metrics.enabled and metrics.prometheusUrl." .component) -}}
  {{- end -}}
  {{- if and (eq .autoscaling.kind "keda") (has .service (list "gateway" "archiver")) -}}
    {{- fail (printf "The %s has no firings for KEDA to count. Give it autoscaling.kind hpa or none." .service) -}}
  {{- end -}}
  {{- $most := int (ternary .replicas .autoscaling.maxReplicas (eq .autoscaling.kind "none")) -}}
  {{- if and (ne .service "gateway") (gt $most (int $v.kafka.partitions)) -}}
    {{- fail (printf "%s may get %d replicas, and those beyond kafka.partitions would idle. Raise that first." .component $most) -}}
  {{- end -}}
{{- end -}}
