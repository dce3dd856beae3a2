# A second shard beside docker-compose.yml's: one more PostgreSQL, and one more of each service but the gateway.
#
#   docker compose -f docker-compose.yml -f docker-compose.shards.yml up --build --wait
#   docker compose exec gateway croupier shards add
#
# The second command is needed once. Shards cannot be taken away, so from then on always give both files.
x-second: &second
  CROUPIER_SHARD: 2
  DATABASE_URL_FILE: /keys/database/url-2
  # In the environment, these name the first shard's databases.
  CROUPIER_WALLET_DATABASE_URL: ''
  CROUPIER_SEED_SERVICE_DATABASE_URL: ''
  CROUPIER_GAME_ENGINE_DATABASE_URL: ''
  CROUPIER_AUDITOR_DATABASE_URL: ''

x-migrated: &migrated
  migrate: { condition: service_completed_successfully }

services:
  postgres-2:
    extends: { file: docker-compose.yml, service: postgres }
    volumes:
      - postgres-2:/var/lib/postgresql/data
    depends_on:
      keys: { condition: service_completed_successfully }

  migrate:
    environment:
      CROUPIER_SHARD_2_DATABASE_URL_FILE: /keys/database/url-2
    depends_on:
      postgres-2: { condition: service_healthy }

  wallet-2:
    extends: { file: docker-compose.yml, service: wallet }
    environment: *second
    depends_on: *migrated

  seed-service-2:
    extends: { file: docker-compose.yml, service: seed-service }
    environment: *second
    depends_on: *migrated

  game-engine-2:
    extends: { file: docker-compose.yml, service: game-engine }
    environment: *second
    depends_on: *migrated

  auditor-2:
    extends: { file: docker-compose.yml, service: auditor }
    environment: *second
    depends_on: *migrated

volumes:
  postgres-2:
