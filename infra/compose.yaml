# The large set-up on one host. docs/large-set-up.md tells how to start it, and what goes in infra/.env.

x-playmark: &playmark
  image: playmark-service
  build: { context: .., dockerfile: infra/service.Dockerfile }
  init: true
  restart: unless-stopped

x-redis-url: &redis-url "redis://:${REDIS_PASSWORD:?}@redis:6379"

x-api: &api
  <<: *playmark
  environment:
    DATABASE_URL: "postgres://playmark:${POSTGRES_PASSWORD:?}@postgres/playmark"
    REDIS_URL: *redis-url
    PLAYMARK_URL: "${PLAYMARK_URL:?}"
    PLAYMARK_TRUST_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    PLAYMARK_METRICS_TOKEN: "${PLAYMARK_METRICS_TOKEN:-}"
  volumes: ["data:/data"]
  networks: [web, database, queue]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

x-engine: &engine
  volumes: ["/var/run/docker.sock:/var/run/docker.sock"]
  group_add: ["${DOCKER_GID:?}"]

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${PLAYMARK_URL:?}", --to, "api-1:3000", --to, "api-2:3000"]
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]
    networks: [web]

  api-1: *api
  api-2: *api

  # Builds the runtimes' images, and ends.
  images:
    <<: [*playmark, *engine]
    restart: "no"
    command: [build-images]
    network_mode: none

  worker:
    <<: [*playmark, *engine]
    command: [worker, --sandbox, docker, --jobs, "${WORKER_JOBS:-1}"]
    environment: { REDIS_URL: *redis-url }
    deploy: { replicas: 2 }
    networks: [queue]
    stop_grace_period: 2m
    depends_on:
      images: { condition: service_completed_successfully }
      redis: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment: { POSTGRES_USER: playmark, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?}" }
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [database]
    healthcheck: { test: [CMD, pg_isready, --host, 127.0.0.1, --username, playmark], interval: 5s }

  # It saves nothing: the queue is rebuilt from the database.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?}"]
    environment: { REDISCLI_AUTH: "${REDIS_PASSWORD:?}" }
    networks: [queue]
    healthcheck: { test: [CMD, redis-cli, ping], interval: 5s }

networks:
  web: {}
  database: { internal: true }
  queue: { internal: true }

volumes:
  certificates: {}
  data: {}
  postgres: {}
