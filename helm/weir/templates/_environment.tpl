{{/* A container's variables, as JSON under `all`. Takes a workload with `root`. Its own `env` wins. */}}
{{- define "weir.environment" -}}
{{- $v := .root.Values -}}
{{- $isGateway := eq .service "gateway" -}}
{{- $plain := dict
  "WEIR_CONFIG" "/etc/weir/weir.yaml"
  "WEIR_LOG_FORMAT" "json"
  "WEIR_KAFKA_BROKERS" (join "," $v.kafka.brokers)
  "WEIR_KAFKA_PREFIX" $v.kafka.prefix
  "WEIR_KAFKA_PARTITIONS" $v.kafka.partitions
  "WEIR_KAFKA_SSL" $v.kafka.tls.enabled
  "WEIR_MONGODB_URL" $v.mongodb.url
  "WEIR_QDRANT_URL" $v.qdrant.url
  "WEIR_AUTH" $isGateway
  "WEIR_METRICS" $v.metrics.enabled
  "WEIR_METRICS_PORT" (and $v.metrics.enabled $isGateway "9464")
  "OTEL_EXPORTER_OTLP_ENDPOINT" $v.tracing.endpoint -}}
{{- $secrets := dict "WEIR_MONGODB_URL" (list $v.mongodb.existingSecret (ternary .service $v.mongodb.key $v.mongodb.keyPerService)) -}}
{{- if $v.qdrant.url }}{{ $_ := set $secrets "WEIR_QDRANT_API_KEY" (list $v.qdrant.existingSecret $v.qdrant.key) }}{{ end -}}
{{- if $isGateway }}{{ $_ := set $secrets "WEIR_TOKEN" (list $v.operatorToken.existingSecret $v.operatorToken.key) }}{{ end -}}
{{- if has .service (list "gateway" "shared" "data-registry" "data-planner" "agent-factory") -}}
  {{- $_ := set $secrets "WEIR_SECRET_KEY" (list ($v.secretKey.existingSecret | default (printf "%s-secret-key" (include "weir.name" .root))) $v.secretKey.key) -}}
{{- end -}}
{{- with $v.kafka.sasl }}{{ if eq .mechanism "aws-msk-iam" -}}
  {{- $_ := merge $plain (dict "WEIR_KAFKA_SASL_MECHANISM" .mechanism "WEIR_KAFKA_SASL_REGION" .region) -}}
{{- else if .mechanism -}}
  {{- if .tokenUrl }}{{ $_ := merge $plain (dict "WEIR_KAFKA_SASL_TOKEN_URL" .tokenUrl "WEIR_KAFKA_SASL_SCOPE" .scope) }}{{ end -}}
  {{- $_ := merge $plain (dict "WEIR_KAFKA_SASL_MECHANISM" .mechanism "WEIR_KAFKA_SASL_USERNAME" .username) -}}
  {{- $_ = set $secrets "WEIR_KAFKA_SASL_PASSWORD" (list .existingSecret .key) -}}
{{- end }}{{ end -}}
{{- with $v.kafka.tls }}{{ if .existingSecret -}}
  {{- range $part, $key := dict "CA" .caKey "CERT" .certKey "KEY" .keyKey -}}
    {{- $_ := set $plain (printf "WEIR_KAFKA_SSL_%s" $part) (and $key (printf "/etc/kafka-tls/%s" $key)) -}}
  {{- end -}}
{{- end }}{{ end -}}

{{- $byName := dict -}}
{{- range $name, $value := $plain }}{{ if $value }}{{ $_ := set $byName $name (dict "name" $name "value" (toString $value)) }}{{ end }}{{ end -}}
{{- range $name, $place := $secrets }}{{ if first $place -}}
  {{- $_ := set $byName $name (dict "name" $name "valueFrom" (dict "secretKeyRef" (dict "name" (first $place) "key" (last $place)))) -}}
{{- end }}{{ end -}}
{{- range .env }}{{ $_ := unset $byName .name }}{{ end -}}
{{- $all := list -}}
{{- range $byName }}{{ $all = append $all . }}{{ end -}}
{{- dict "all" (concat $all .env) | toJson -}}
{{- end -}}
