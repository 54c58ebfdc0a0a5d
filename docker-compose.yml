# The four secrets go in a file named .env beside this one: see docs/deploy.md.

x-broker: &broker
  KERNELWATCH_BROKER_URL: redis://:${REDIS_PASSWORD:?see docs/deploy.md}@redis:6379/0

x-worker-environment: &worker-environment
  <<: *broker
  KERNELWATCH_SERVER: http://app:8000
  KERNELWATCH_TOKEN: ${KERNELWATCH_WORKER_TOKEN:?see docs/deploy.md}

x-worker: &worker
  environment: *worker-environment
  depends_on:
    app: { condition: service_healthy }
  networks: [workers]
  # A worker touches this file whenever the server answers it. A heavier check would disturb timings.
  healthcheck:
    test: [CMD, sh, -c, 'find "$$KERNELWATCH_DATA/worker-alive" -mmin -2 | grep -q .']
    interval: 30s
    start_period: 60s
  init: true
  restart: unless-stopped
  # A worker that is told to stop finishes its task first.
  stop_grace_period: 10m

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: kernelwatch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deploy.md}
    user: postgres
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [database]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kernelwatch]
      interval: 5s
      retries: 12
    restart: unless-stopped

  redis:
    image: redis:8
    # It only wakes workers, so it keeps nothing.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?see docs/deploy.md}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?see docs/deploy.md}
    user: redis
    networks: [workers]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
      retries: 12
    restart: unless-stopped

  app:
    build: { context: ., target: app }
    command: [serve, --no-worker]
    environment:
      <<: *broker
      KERNELWATCH_HOST: 0.0.0.0
      KERNELWATCH_DATABASE_URL: postgresql://kernelwatch:${POSTGRES_PASSWORD:?see docs/deploy.md}@postgres:5432/kernelwatch
      KERNELWATCH_ADMIN_TOKEN: ${KERNELWATCH_ADMIN_TOKEN:?see docs/deploy.md}
      KERNELWATCH_WORKER_TOKEN: ${KERNELWATCH_WORKER_TOKEN:?see docs/deploy.md}
      KERNELWATCH_PUBLIC_URL: ${KERNELWATCH_PUBLIC_URL:-}
    ports: ["${LISTEN:-127.0.0.1:8000}:8000"]
    volumes: ["app:/data"]
    networks: [database, workers]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import httpx; httpx.get("http://127.0.0.1:8000/readyz", trust_env=False).raise_for_status()
      interval: 5s
      retries: 24
    init: true
    restart: unless-stopped

  worker:
    <<: *worker
    build: { context: ., target: worker }
    # Named, because a container has no lasting identity of its own.
    command: [worker, --cpu, --testbed, cpu-compose]
    volumes: ["worker:/data"]

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    build:
      context: .
      target: worker
      args: { EXTRA: "${CUDA_EXTRA:-cuda13}" }
    command: [worker, --gpu, "0"]
    volumes: ["gpu-worker:/data"]
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              device_ids: ["${GPU:-0}"]
              capabilities: [gpu, compute, utility]

  jetson-worker:
    <<: *worker
    profiles: [jetson]
    build:
      context: .
      target: worker
      args:
        BASE: ${JETSON_IMAGE:-nvcr.io/nvidia/l4t-jetpack:r36.4.0}
        EXTRA: ${JETSON_EXTRA:-jetpack6}
    command: [worker, --gpu, "0"]
    runtime: nvidia
    group_add: ["${RENDER_GID:-video}"]
    # Docker otherwise hides the device tree, which has the board's model and serial number.
    security_opt: ["systempaths=unconfined"]
    volumes:
      - jetson-worker:/data
      - /etc/nv_tegra_release:/etc/nv_tegra_release:ro
      - /etc/nvpmodel.conf:/etc/nvpmodel.conf:ro
      - /var/lib/nvpmodel:/var/lib/nvpmodel:ro

networks:
  # Workers run submitted code, so they have no route to Postgres.
  database: { internal: true }
  workers: {}

volumes:
  postgres: {}
  app: {}
  worker: {}
  gpu-worker: {}
  jetson-worker: {}
