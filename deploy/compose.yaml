# PostgreSQL and two workers. Copy pbem.env.example to .env in this folder and fill it in. Then:
#   docker compose up --build -d
#   docker compose run --rm init player add Ann ann@example.com
# For the board pages, also take the # off the last three lines of .env.
name: pbem

x-pbem: &pbem
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    PBEM_DATABASE: postgresql://pbem@database/pbem
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
  volumes:
    - home:/var/lib/pbem
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]

services:
  database:
    image: postgres:15
    environment:
      POSTGRES_USER: pbem
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, pbem]
      interval: 5s
      retries: 20
    restart: unless-stopped

  # Makes the home, and after an update backs up and migrates the database.
  init:
    <<: *pbem
    command: [init]
    depends_on:
      database: {condition: service_healthy}

  worker:
    <<: *pbem
    deploy: {replicas: 2}
    stop_grace_period: 1m
    restart: unless-stopped
    depends_on:
      init: {condition: service_completed_successfully}

  # The board pages. They publish no port, so only the proxy reaches them.
  web:
    <<: *pbem
    profiles: [web]
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    restart: unless-stopped
    depends_on:
      init: {condition: service_completed_successfully}

  proxy:
    image: caddy:2
    profiles: [web]
    environment:
      WEB_DOMAIN: ${WEB_DOMAIN:-localhost}
      WEB_UPSTREAM: web:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    restart: unless-stopped
    depends_on: [web]

volumes:
  certificates:
  database:
  home:
