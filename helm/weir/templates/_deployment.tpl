{{/* Takes a workload with `root`. */}}
{{- define "weir.deployment" -}}
{{- $v := .root.Values -}}
{{- $name := include "weir.name" .root -}}
{{- $isReconciler := eq .service "reconciler" -}}
{{- $gpus := dict "resources" (dict "limits" (dict (.gpuResource | default "nvidia.com/gpu") .gpu)) -}}
{{- if .gpu }}{{ $_ := mergeOverwrite (.model | default .) $gpus }}{{ end -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "weir.metadata" . | nindent 2 }}
spec:
  {{- if and (hasKey . "replicas") (eq .autoscaling.kind "none") }}
  replicas: {{ int .replicas }}
  {{- end }}
  strategy:
    {{- if $isReconciler }}
    # Two with different templates would undo each other's work.
    type: Recreate
    {{- else }}
    type: RollingUpdate
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
    {{- end }}
  selector:
    matchLabels:
      {{- include "weir.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "weir.selector" . | fromYaml) .podLabels | toYaml | nindent 8 }}
      annotations:
        {{- $read := print (include "weir.config" .root) (and $isReconciler (include "weir.agentTemplate" .root)) }}
        {{- merge (dict "checksum/config" (sha256sum $read)) .podAnnotations | toYaml | nindent 8 }}
    spec:
      serviceAccountName: {{ .serviceAccountName | default $name | quote }}
      automountServiceAccountToken: {{ $isReconciler }}
      # A Service named "weir" would otherwise set WEIR_PORT.
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ add .drainSeconds (.preStopSeconds | default 0) 10 }}
      securityContext: {{ toJson .podSecurityContext }}
      {{- range $key, $value := set (pick . "nodeSelector" "tolerations" "affinity" "priorityClassName") "imagePullSecrets" $v.imagePullSecrets }}
      {{- if $value }}
      {{ $key }}: {{ toJson $value }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              {{- include "weir.selector" . | nindent 14 }}
      {{- if .model }}
      # As a sidecar, it starts before the factory and stops after it.
      initContainers:
        - {{ mergeOverwrite (dict "name" "model" "restartPolicy" "Always" "securityContext" (omit (deepCopy .securityContext) "readOnlyRootFilesystem")) .model | toJson }}
      {{- end }}
      containers:
        - {{- include "weir.container" . | nindent 10 }}
      volumes:
        - { name: config, configMap: { name: {{ quote $name }} } }
        - { name: tmp, emptyDir: {} }
        {{- with $v.kafka.tls.existingSecret }}
        - { name: kafka-tls, secret: { secretName: {{ quote . }} } }
        {{- end }}
        {{- range .volumes }}
        - {{ toJson . }}
        {{- end }}
{{- end -}}

{{- define "weir.container" -}}
{{- $v := .root.Values -}}
{{- $isGateway := eq .service "gateway" -}}
name: weir
image: {{ .image | default $v.image | quote }}
imagePullPolicy: {{ $v.imagePullPolicy }}
args:
  - serve
  {{- range .serves | default (list .service) }}
  - {{ . }}
  {{- end }}
  - --host=0.0.0.0
  - --port=7411
  - --drain-ms={{ mul .drainSeconds 1000 }}
  {{- if not .manager }}
  - --group={{ .component }}
  {{- end }}
  {{- range .args }}
  - {{ replace "$" "$$" . | quote }}
  {{- end }}
env:
  {{- (include "weir.environment" . | fromJson).all | toYaml | nindent 2 }}
{{- with .envFrom }}
envFrom: {{ toJson . }}
{{- end }}
ports:
  {{- if $isGateway }}
  - { name: http, containerPort: 7411 }
  {{- with $v.config.sessionsGrpcPort }}
  - { name: grpc, containerPort: {{ int . }} }
  {{- end }}
  {{- if $v.metrics.enabled }}
  - { name: health, containerPort: 9464 }
  {{- end }}
  {{- else }}
  - { name: health, containerPort: 7411 }
  {{- end }}
startupProbe: { httpGet: { path: /healthz, port: 7411 }, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 150 }
readinessProbe: { httpGet: { path: /healthz, port: 7411 }, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 3 }
# Patient, because /healthz also fails while Kafka or MongoDB is down, which a restart does not mend.
livenessProbe: { httpGet: { path: /healthz, port: 7411 }, periodSeconds: 20, timeoutSeconds: 10, failureThreshold: 15 }
{{- with .preStopSeconds }}
lifecycle: { preStop: { sleep: { seconds: {{ int . }} } } }
{{- end }}
resources: {{ toJson .resources }}
securityContext: {{ toJson .securityContext }}
volumeMounts:
  - { name: config, mountPath: /etc/weir, readOnly: true }
  - { name: tmp, mountPath: /tmp }
  {{- if $v.kafka.tls.existingSecret }}
  - { name: kafka-tls, mountPath: /etc/kafka-tls, readOnly: true }
  {{- end }}
  {{- range .volumeMounts }}
  - {{ toJson . }}
  {{- end }}
{{- end -}}
