{{- $gateway := dict "root" . "component" "gateway" }}
apiVersion: v1
kind: Service
metadata:
  {{- include "weir.metadata" $gateway | nindent 2 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "weir.selector" $gateway | nindent 4 }}
  ports:
    - { name: http, port: {{ int .Values.service.port }}, targetPort: http }
    {{- with .Values.config.sessionsGrpcPort }}
    - { name: grpc, port: {{ int . }}, targetPort: grpc, appProtocol: kubernetes.io/h2c }
    {{- end }}
{{- with .Values.ingress }}
{{- if .enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "weir.metadata" $gateway | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - { hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }} }
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ include "weir.name" $ }}-gateway, port: { name: http } }
{{- end }}
{{- end }}
