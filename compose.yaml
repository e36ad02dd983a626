# docs/hosting.md has the steps, and the lines of .env that switch PostgreSQL on.
name: deckhand

services:
  deckhand:
    build: .
    env_file: .env
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    logging:
      # Unlike the default, it rotates.
      driver: local
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: deckhand
      POSTGRES_PASSWORD: ${PGPASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, which the temporary server of the first start does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=deckhand]
      interval: 5s
      start_period: 60s

volumes:
  data:
  postgres:
