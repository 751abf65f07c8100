# One image for every service. From the repository's root:
#   docker build -f deploy/Dockerfile -t weir .
# A base needs Node 24 with npm, a shell, find and glibc.
ARG BASE=docker.io/library/node:24-bookworm-slim

FROM ${BASE} AS build
# A mirror of Hugging Face, where the build cannot reach it.
ARG HF_ENDPOINT
WORKDIR /src
COPY . .
RUN node deploy/assemble.mjs /staged

FROM ${BASE}
COPY --from=build /staged/ /opt/
# The second link lets a module in any folder import "weir".
RUN ln -s /opt/weir/dist/cli.js /usr/local/bin/weir \
 && mkdir /node_modules /app /data \
 && ln -s /opt/weir /node_modules/weir \
 && chown 10001:10001 /data
ENV NODE_ENV=production HOME=/tmp XDG_CACHE_HOME=/opt/cache WEIR_DATA_DIR=/data
USER 10001:10001
WORKDIR /app
EXPOSE 7411
ENTRYPOINT ["weir"]
CMD ["--help"]
