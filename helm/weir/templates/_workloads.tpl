{{/*
Every Deployment of the release, as JSON under `all`: its values over the defaults, with `component` (its name),
`service` (its kind), `serves` (the services that it runs, where those are several) and `args`.
*/}}
{{- define "weir.workloads" -}}
{{- $all := list -}}
{{- $elsewhere := list -}}
{{- range .Values.factories -}}
  {{- $args := ternary (list) (list "--no-registry") (not (empty .only)) -}}
  {{- range .agents }}{{ $args = append $args (printf "--agents=%s" .) }}{{ end -}}
  {{- range .only -}}
    {{- $args = append $args (printf "--only=%s" .) -}}
    {{- $elsewhere = append $elsewhere (printf "--except=%s" .) -}}
  {{- end -}}
  {{- $own := dict "component" (printf "factory-%s" .name) "service" "agent-factory" "args" $args -}}
  {{- $all = append $all (mergeOverwrite (deepCopy $.Values.defaults) (deepCopy .) $own) -}}
{{- end -}}
{{- $services := omit .Values.services "shared" -}}
{{- $shared := list -}}
{{- /* These four hold the embedding model, indices or DuckDB. */ -}}
{{- $large := list "agent-registry" "data-registry" "task-planner" "data-planner" -}}
{{- range concat $large (list "optimizer" "coordinator" "archiver") -}}
  {{- if or (hasKey $services .) $.Values.mongodb.keyPerService -}}
    {{- $size := dict "resources" (dict "requests" (dict "cpu" "250m" "memory" "768Mi") "limits" (dict "memory" "2Gi")) -}}
    {{- $_ := set $services . (mergeOverwrite (ternary $size (dict) (has . $large)) (deepCopy (get $services . | default (dict)))) -}}
  {{- else -}}
    {{- $shared = append $shared . -}}
  {{- end -}}
{{- end -}}
{{- if $shared }}{{ $_ := set $services "shared" (merge (dict "serves" $shared) (.Values.services.shared | default (dict))) }}{{ end -}}
{{- range $name, $values := $services -}}
  {{- $own := dict "component" $name "service" $name "args" (ternary $elsewhere (list) (eq $name "agent-factory")) -}}
  {{- $all = append $all (mergeOverwrite (deepCopy $.Values.defaults) (deepCopy $values) $own) -}}
{{- end -}}
{{- if .Values.reconciler.enabled -}}
  {{- $own := dict "component" "reconciler" "service" "reconciler" "replicas" 1 "autoscaling" (dict "kind" "none") -}}
  {{- $_ := set $own "serviceAccountName" (printf "%s-reconciler" (include "weir.name" .)) -}}
  {{- $all = append $all (mergeOverwrite (deepCopy .Values.defaults) (deepCopy .Values.reconciler.pod) $own) -}}
{{- end -}}
{{- dict "all" $all | toJson -}}
{{- end -}}

{{/* The same for the Deployments that the reconciler makes. With no count, an autoscaler may own their replicas. */}}
{{- define "weir.reconciledAgents" -}}
{{- $own := dict "component" "agent" "service" "agent-factory" "manager" "weir-reconciler" -}}
{{- omit (mergeOverwrite (deepCopy .Values.defaults) (deepCopy .Values.reconciler.agents) $own) "replicas" | toJson -}}
{{- end -}}

{{- define "weir.config" -}}
{{- $config := deepCopy .Values.config -}}
{{- if .Values.reconciler.enabled -}}
  {{- $reconciler := pick .Values.reconciler "imagePrefixes" "intervalMs" "maxDeployments" -}}
  {{- $_ := set $reconciler "maxReplicas" .Values.kafka.partitions -}}
  {{- $_ = set $reconciler "template" "/etc/weir/agent.yaml" -}}
  {{- $_ = set $reconciler "credentials" "/var/run/secrets/kubernetes.io/serviceaccount" -}}
  {{- $_ = set $reconciler "owner" (printf "%s-reconciler" (include "weir.name" .)) -}}
  {{- $_ = set $config "reconciler" $reconciler -}}
{{- end -}}
{{- toYaml $config -}}
{{- end -}}

{{- define "weir.agentTemplate" -}}
{{- include "weir.deployment" (set (include "weir.reconciledAgents" . | fromJson) "root" .) -}}
{{- end -}}
