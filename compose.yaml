# Two servers on one Postgres, at 127.0.0.1:5099 and :5100. See docs/deployment.md#compose.
name: yao-agent

x-server: &server
  build: .
  environment:
    YAO_AGENT_STORE: postgres://yao@postgres/yao
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    YAO_KEY: ${YAO_KEY:?set it in .env}
  volumes:
    - ${APP:-./deploy/app}:/app:ro
  depends_on:
    postgres: { condition: service_healthy }
  restart: unless-stopped
  # Runs get 25 s to finish, and their onFinish hooks 30 s more.
  stop_grace_period: 60s
  # Without it, each server would count on most of the machine's memory.
  mem_limit: 2g
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  server-1:
    <<: *server
    ports: ["127.0.0.1:5099:5099"]

  server-2:
    <<: *server
    ports: ["127.0.0.1:5100:5099"]

  postgres:
    image: pgvector/pgvector:pg18
    environment:
      POSTGRES_USER: yao
      POSTGRES_DB: yao
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, since the server that sets up a new database answers on the socket too.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=yao]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

volumes:
  postgres:
