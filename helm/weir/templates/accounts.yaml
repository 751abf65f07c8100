apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "weir.metadata" (dict "root" .) | nindent 2 }}
automountServiceAccountToken: false
{{- if .Values.reconciler.enabled }}
{{- $metadata := include "weir.metadata" (dict "root" . "component" "reconciler") }}
{{- $name := printf "%s-reconciler" (include "weir.name" .) }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- $metadata | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- $metadata | nindent 2 }}
rules:
  - { apiGroups: [apps], resources: [deployments], verbs: [list, create, patch, delete] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- $metadata | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }} }
subjects:
  - { kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote .Release.Namespace }} }
{{- end }}
