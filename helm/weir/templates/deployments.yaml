{{- range (include "weir.workloads" . | fromJson).all }}
---
{{ include "weir.deployment" (set . "root" $) }}
{{- end }}
