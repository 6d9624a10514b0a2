# Settings go in .env, beside this file. docs/hosting.md has the steps.
name: soigneur

x-soigneur: &soigneur
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://soigneur@postgres:5432/soigneur
    # Apart from the URL, so that it needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    SOIGNEUR_URL: ${SOIGNEUR_URL:-http://127.0.0.1:8000}
  # For a language model on the host. Only Docker Desktop gives it this name by itself.
  extra_hosts:
    - host.docker.internal:host-gateway
  volumes:
    - data:/data

# Only web migrates. It has also made the keys by the time that it is healthy.
x-background: &background
  <<: *soigneur
  depends_on:
    web: {condition: service_healthy}
  healthcheck: {disable: true}
  stop_grace_period: 1m

services:
  web:
    <<: *soigneur
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    ports:
      # Loopback only: Docker's published ports get round the host's firewall.
      - 127.0.0.1:8000:8000

  # A worker for each lane, so that long imports and a slow model cannot hold up calls.
  worker-deciding:
    <<: *background
    command: celery -A config worker -Q deciding -n deciding --concurrency 2
  worker-slow:
    <<: *background
    command: celery -A config worker -Q slow -n slow --concurrency 3
  worker-model:
    <<: *background
    command: celery -A config worker -Q model -n model --concurrency 2

  beat:
    <<: *background
    command: celery -A config beat

  postgres:
    # No newer than the client in the Dockerfile, or backups fail.
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: soigneur
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, soigneur]
      interval: 5s
      start_period: 2m

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that must outlast a restart.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
