# The server alone. Mount or copy an app at /app; see docs/deployment.md.
# Debian keeps only the newest version of a package, so a pinned one would soon break the build.
# hadolint global ignore=DL3008

# Both stages are one release of Debian, since the binary needs the glibc that it was built with.
FROM rust:1.95-bookworm AS build
# Without SIMDe's headers, the engine's build would fetch them from GitHub.
RUN apt-get update \
 && apt-get install -y --no-install-recommends cmake libsimde-dev \
 && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
RUN cargo build --locked --release -p yao-agent

FROM debian:bookworm-slim
# curl is for the health check. tini reaps what MCP servers and shell commands leave behind.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates curl tini tzdata \
 && rm -rf /var/lib/apt/lists/* \
 && groupadd --gid 10001 yao \
 && useradd --uid 10001 --gid yao --home-dir /data --no-create-home yao \
 && install -d -o yao -g yao /data
COPY --from=build /src/target/release/yao-agent /usr/local/bin/yao-agent

# On this address, an app with no `auth` does not start.
ENV YAO_AGENT_HOST=0.0.0.0
ENV YAO_AGENT_PORT=5099
ENV YAO_AGENT_STORE=/data/store.db
WORKDIR /app
USER 10001:10001
VOLUME /data
EXPOSE 5099
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["sh", "-c", "curl -fsS --noproxy '*' http://127.0.0.1:$YAO_AGENT_PORT/healthz || exit 1"]
ENTRYPOINT ["tini", "--", "yao-agent"]
CMD ["serve"]
