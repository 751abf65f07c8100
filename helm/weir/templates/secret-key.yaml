{{- if not .Values.secretKey.existingSecret -}}
{{- $name := printf "%s-secret-key" (include "weir.name" .) -}}
{{- $stored := (lookup "v1" "Secret" .Release.Namespace $name).data -}}
apiVersion: v1
kind: Secret
metadata:
  {{- include "weir.metadata" (dict "root" . "component" "secret-key") | nindent 2 }}
  annotations:
    # The stored passwords outlive the release, and cannot be read without this key.
    helm.sh/resource-policy: keep
# Rendered with no cluster to look in, the key is new each time. Kubernetes then refuses to replace the stored one.
immutable: true
data:
  {{- $stored | default (dict .Values.secretKey.key (randAlphaNum 48 | b64enc)) | toYaml | nindent 2 }}
{{- end }}
