# PostgreSQL, Apache Kafka and the four services, with the API on http://127.0.0.1:8080.
#
#   docker compose up --build --wait --scale wallet=2 --scale gateway=2
#   docker compose exec gateway cat /keys/gateway/operator
name: croupier

x-settings: &settings
  KAFKA_BROKERS: ${KAFKA_BROKERS:-kafka:9092}
  CROUPIER_CHECKPOINT_MS: ${CROUPIER_CHECKPOINT_MS:-}
  CROUPIER_CLOCK_STEP_SECONDS: ${CROUPIER_CLOCK_STEP_SECONDS:-}
  CROUPIER_CORS_ORIGINS: ${CROUPIER_CORS_ORIGINS:-}
  CROUPIER_CURRENCIES: ${CROUPIER_CURRENCIES:-}
  CROUPIER_DATABASE_CA: ${CROUPIER_DATABASE_CA:-}
  CROUPIER_HANABI_EDITION: ${CROUPIER_HANABI_EDITION:-}
  CROUPIER_HOUSE_EDGE: ${CROUPIER_HOUSE_EDGE:-}
  CROUPIER_IDLE_SECONDS: ${CROUPIER_IDLE_SECONDS:-}
  CROUPIER_KAFKA_CA: ${CROUPIER_KAFKA_CA:-}
  CROUPIER_KAFKA_PASSWORD: ${CROUPIER_KAFKA_PASSWORD:-}
  CROUPIER_KAFKA_SASL: ${CROUPIER_KAFKA_SASL:-}
  CROUPIER_KAFKA_TLS: ${CROUPIER_KAFKA_TLS:-}
  CROUPIER_KAFKA_USERNAME: ${CROUPIER_KAFKA_USERNAME:-}
  CROUPIER_LOG_LEVEL: ${CROUPIER_LOG_LEVEL:-}
  CROUPIER_LOG_ORIGIN: ${CROUPIER_LOG_ORIGIN:-}
  CROUPIER_ONCHAIN_MINES: ${CROUPIER_ONCHAIN_MINES:-}
  CROUPIER_RATE_LIMIT: ${CROUPIER_RATE_LIMIT:-}
  CROUPIER_REDRIVE_SECONDS: ${CROUPIER_REDRIVE_SECONDS:-}
  CROUPIER_REPLY_TIMEOUT_MS: ${CROUPIER_REPLY_TIMEOUT_MS:-}
  CROUPIER_SCHEME: ${CROUPIER_SCHEME:-}
  CROUPIER_SEED_MAX_AGE_SECONDS: ${CROUPIER_SEED_MAX_AGE_SECONDS:-}
  CROUPIER_SHARD: ${CROUPIER_SHARD:-}
  CROUPIER_SHUTDOWN_DELAY_SECONDS: ${CROUPIER_SHUTDOWN_DELAY_SECONDS:-}
  CROUPIER_SLOTS: ${CROUPIER_SLOTS:-}
  CROUPIER_DRAND_URL: ${CROUPIER_DRAND_URL:-}
  CROUPIER_TABLE_BETTING_MS: ${CROUPIER_TABLE_BETTING_MS:-}
  CROUPIER_TABLE_OUTAGE_MS: ${CROUPIER_TABLE_OUTAGE_MS:-}
  CROUPIER_TABLE_PAUSE_MS: ${CROUPIER_TABLE_PAUSE_MS:-}
  CROUPIER_TOKEN_SECONDS: ${CROUPIER_TOKEN_SECONDS:-}
  CROUPIER_TOPIC_PARTITIONS: ${CROUPIER_TOPIC_PARTITIONS:-}
  CROUPIER_TOPIC_PREFIX: ${CROUPIER_TOPIC_PREFIX:-}

x-tuned: &tuned
  <<: *settings
  NODE_OPTIONS: --max-semi-space-size=32

x-service: &service
  build: .
  restart: unless-stopped
  stop_grace_period: 20s
  depends_on:
    migrate: { condition: service_completed_successfully }
  healthcheck:
    test: [CMD, node, /app/docker/ready.mjs]
    interval: 5s
    timeout: 5s
    start_period: 60s

services:
  keys:
    build: .
    user: root
    entrypoint: [sh, /app/docker/make-keys.sh, /keys]
    healthcheck: { disable: true }
    volumes:
      - gateway-keys:/keys/gateway
      - seed-key:/keys/seed
      - entropy-key:/keys/entropy
      - signing-key:/keys/signing
      - brand-key:/keys/brand
      - database-key:/keys/database

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: croupier
      POSTGRES_PASSWORD_FILE: /keys/database/password
    volumes:
      - postgres:/var/lib/postgresql/data
      - database-key:/keys/database:ro
    depends_on:
      keys: { condition: service_completed_successfully }
    healthcheck:
      # Over TCP: while it sets itself up, the image runs a server on its socket only.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, croupier]
      interval: 2s
      start_period: 60s

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, 'kafka:9092']
      interval: 10s
      timeout: 20s
      start_period: 90s

  migrate:
    build: .
    command: [migrate]
    healthcheck: { disable: true }
    environment:
      <<: *settings
      DATABASE_URL_FILE: /keys/database/url
      CROUPIER_WALLET_DATABASE_URL: ${CROUPIER_WALLET_DATABASE_URL:-}
      CROUPIER_SEED_SERVICE_DATABASE_URL: ${CROUPIER_SEED_SERVICE_DATABASE_URL:-}
      CROUPIER_GAME_ENGINE_DATABASE_URL: ${CROUPIER_GAME_ENGINE_DATABASE_URL:-}
      CROUPIER_AUDITOR_DATABASE_URL: ${CROUPIER_AUDITOR_DATABASE_URL:-}
    volumes:
      - database-key:/keys/database:ro
    depends_on:
      postgres: { condition: service_healthy }
      kafka: { condition: service_healthy }

  wallet:
    <<: *service
    command: [serve, wallet, --host, 0.0.0.0]
    environment:
      <<: *tuned
      DATABASE_URL_FILE: /keys/database/url
      CROUPIER_WALLET_DATABASE_URL: ${CROUPIER_WALLET_DATABASE_URL:-}
      CROUPIER_BRAND_KEY_FILE: /keys/brand/key
    volumes:
      - database-key:/keys/database:ro
      - brand-key:/keys/brand:ro

  seed-service:
    <<: *service
    command: [serve, seed-service, --host, 0.0.0.0]
    environment:
      <<: *tuned
      DATABASE_URL_FILE: /keys/database/url
      CROUPIER_SEED_SERVICE_DATABASE_URL: ${CROUPIER_SEED_SERVICE_DATABASE_URL:-}
      CROUPIER_SEED_KEY_FILE: /keys/seed/key
      CROUPIER_ENTROPY_KEY_FILE: /keys/entropy/key
    volumes:
      - database-key:/keys/database:ro
      - seed-key:/keys/seed:ro
      - entropy-key:/keys/entropy:ro

  game-engine:
    <<: *service
    command: [serve, game-engine, --host, 0.0.0.0]
    environment:
      <<: *tuned
      DATABASE_URL_FILE: /keys/database/url
      CROUPIER_GAME_ENGINE_DATABASE_URL: ${CROUPIER_GAME_ENGINE_DATABASE_URL:-}
      CROUPIER_ENTROPY_KEY_FILE: /keys/entropy/key
    volumes:
      - database-key:/keys/database:ro
      - entropy-key:/keys/entropy:ro

  auditor:
    <<: *service
    command: [serve, auditor, --host, 0.0.0.0]
    environment:
      <<: *settings
      DATABASE_URL_FILE: /keys/database/url
      CROUPIER_AUDITOR_DATABASE_URL: ${CROUPIER_AUDITOR_DATABASE_URL:-}
      MALLOC_MMAP_THRESHOLD_: 262144
      CROUPIER_REPLAY_THREADS: ${CROUPIER_REPLAY_THREADS:-}
      CROUPIER_SIGNING_KEY_FILE: /keys/signing/key
      CROUPIER_WITNESS_POLICY: ${CROUPIER_WITNESS_POLICY:-}
    volumes:
      - database-key:/keys/database:ro
      - signing-key:/keys/signing:ro

  gateway:
    <<: *service
    command: [serve, gateway, --host, 0.0.0.0]
    environment:
      <<: *tuned
      CROUPIER_OPERATOR_KEY: ${CROUPIER_OPERATOR_KEY:-}
      CROUPIER_OPERATOR_KEY_FILE: /keys/gateway/operator
      CROUPIER_SUPPORT_KEY: ${CROUPIER_SUPPORT_KEY:-}
      CROUPIER_SUPPORT_KEY_FILE: /keys/gateway/support
      CROUPIER_AUDITOR_KEY: ${CROUPIER_AUDITOR_KEY:-}
      CROUPIER_AUDITOR_KEY_FILE: /keys/gateway/auditor
      CROUPIER_TOKEN_KEY_FILE: /keys/gateway/token
      CROUPIER_BRAND_KEY_FILE: /keys/brand/key
      CROUPIER_PUBLIC_URL: ${CROUPIER_PUBLIC_URL:-}
      # Docker gives the proxy an address in one of these ranges, and the gateway's own port is not published.
      CROUPIER_TRUSTED_PROXIES: ${CROUPIER_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    volumes:
      - gateway-keys:/keys/gateway:ro
      - brand-key:/keys/brand:ro

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ulimits:
      nofile: 65536
    ports:
      - 127.0.0.1:${PORT:-8080}:8080
    volumes:
      - ./docker/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./docker/gateways.conf:/etc/nginx/gateways.conf:ro
    depends_on:
      gateway: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8080/health/ready']
      interval: 5s
      start_period: 30s

volumes:
  postgres:
  kafka:
  gateway-keys:
  seed-key:
  signing-key:
  entropy-key:
  brand-key:
  database-key:
