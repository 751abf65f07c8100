{{/* Short enough to leave room for a factory's name within 63 characters. */}}
{{- define "weir.name" -}}
{{- $name := .Values.fullnameOverride | default .Release.Name | replace "." "-" -}}
{{- if gt (len $name) 30 -}}
{{- $name = printf "%s-%s" (trunc 23 $name | trimSuffix "-") (sha256sum $name | trunc 6) -}}
{{- end -}}
{{- $name -}}
{{- end -}}

{{/* Takes `root`, and `component` unless it is to select every Pod of the release. */}}
{{- define "weir.selector" -}}
app.kubernetes.io/name: weir
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
{{- with .component }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end -}}

{{/* Takes the same. */}}
{{- define "weir.metadata" -}}
name: {{ list (include "weir.name" .root) .component | compact | join "-" | quote }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "weir.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .manager | default .root.Release.Service }}
{{- end -}}
