# A team's own agents, on Weir's image. Copy this folder, replace agents.ts, and:
#   docker build --build-arg WEIR=registry.example.com/weir:0.1.0 -t registry.example.com/agents/word-counter:1 .
ARG WEIR=weir

FROM ${WEIR} AS dependencies
USER 0
COPY . .
# Weir is in the image already, so list it under devDependencies.
RUN if [ -f package-lock.json ]; then npm ci --omit=dev; fi

FROM ${WEIR}
COPY --from=dependencies /app /app
# The modules whose exports are agents, with commas between.
ENV WEIR_AGENTS=/app/agents.ts
CMD ["serve", "agent-factory", "--no-registry", "--host=0.0.0.0", "--port=7411"]
