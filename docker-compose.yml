# Insurgency on a server. Copy .env.example to .env first; docs/reference/server.md has the steps.
name: insurgency

x-lasting: &lasting
  restart: unless-stopped
  logging:
    driver: local  # It rotates, so months of logs cannot fill the disk.

x-app: &app
  <<: *lasting
  build: .
  init: true
  user: "10001:10001"
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  environment:
    DATABASE_URL: postgres://insurgency@postgres:5432/insurgency
    # Outside the URL, a password needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env. See .env.example}
    REDIS_URL: redis://redis:6379/0
    INSURGENCY_SECRET_KEY: ${INSURGENCY_SECRET_KEY:?Set INSURGENCY_SECRET_KEY in .env. See .env.example}
    INSURGENCY_URL: ${INSURGENCY_URL:-}
    INSURGENCY_HOSTS: ${INSURGENCY_HOSTS:-}
    INSURGENCY_PROXY: ${INSURGENCY_PROXY:-}
    # While this is loopback, whoever connects is trusted as the proxy.
    INSURGENCY_PUBLISH: ${INSURGENCY_PUBLISH:-127.0.0.1:8000}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    INSURGENCY_WEBHOOK_ORIGINS: ${INSURGENCY_WEBHOOK_ORIGINS:-}
    INSURGENCY_DISCORD_TOKEN: ${INSURGENCY_DISCORD_TOKEN:-}
  depends_on:
    migrate: {condition: service_completed_successfully}
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

x-checked: &checked
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 60s

x-heartbeat: &heartbeat
  <<: *checked
  test: [CMD, python, -m, insurgency.host.health, --heartbeat, /tmp/heartbeat]

services:
  migrate:
    <<: *app
    command: [insurgency, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *app
    command: [insurgency, web, --host, 0.0.0.0, --port, "8000"]
    ports: ["${INSURGENCY_PUBLISH:-127.0.0.1:8000}:8000"]
    stop_grace_period: 2m  # It takes a backup on stopping.
    healthcheck:
      <<: *checked
      test: [CMD, python, -m, insurgency.host.health, --port, "8000"]

  worker:
    <<: *app
    command: [insurgency, worker, --queue, phases, --heartbeat, /tmp/heartbeat]
    healthcheck: *heartbeat

  # Forecasts and notices have a worker of their own, so that they never hold up a phase.
  background:
    <<: *app
    command: [insurgency, worker, --queue, background, --heartbeat, /tmp/heartbeat]
    healthcheck: *heartbeat

  beat:
    <<: *app
    command: [insurgency, beat, --heartbeat, /tmp/heartbeat]
    healthcheck: *heartbeat

  # Only with COMPOSE_PROFILES=discord. See docs/guide/en/host.md.
  bot:
    <<: *app
    profiles: [discord]
    command: [insurgency, bot, --heartbeat, /tmp/heartbeat]
    healthcheck: *heartbeat

  postgres:
    <<: *lasting
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: insurgency
      POSTGRES_DB: insurgency
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env. See .env.example}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      <<: *checked
      interval: 5s
      # Over TCP, since the image's first start runs a temporary server on the Unix socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, insurgency]

  # It saves nothing: the sweep rebuilds the queue from the database.
  redis:
    <<: *lasting
    image: redis:7-alpine
    command: [redis-server, --save, "", --appendonly, "no"]
    tmpfs: [/data]
    healthcheck:
      <<: *checked
      interval: 5s
      test: [CMD, redis-cli, -e, -p, "6379", ping]

volumes:
  data:
  database:
