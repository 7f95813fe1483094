# See docs/operations.md. Settings go in deploy/.env.
name: kabal

x-kabal: &kabal
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://kabal:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/kabal
    REDIS_URL: redis://redis:6379/0
    KABAL_SECRET_KEY: ${KABAL_SECRET_KEY:?set it in deploy/.env}
    KABAL_TRUSTED_PROXIES: 172.29.0.2,${KABAL_TRUSTED_PROXIES:-}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  nginx:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["${KABAL_PORT:-8000}:80"]
    volumes:
      - ./compose-nginx.conf:/etc/nginx/nginx.conf:ro
      - ./proxy.conf:/etc/nginx/kabal-proxy.conf:ro
    depends_on: [web]
    networks:
      # Only nginx is trusted. The network's gateway stands for whoever comes from outside.
      default: { ipv4_address: 172.29.0.2 }
  web:
    <<: *kabal
    command: serve --host 0.0.0.0 --no-worker
    deploy: { replicas: 3 }
  worker:
    <<: *kabal
    command: worker
  postgres:
    image: postgres:17
    command: postgres -c max_connections=150 # Each of the four processes may take 28.
    restart: unless-stopped
    environment:
      POSTGRES_USER: kabal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck: { test: pg_isready -h 127.0.0.1 -U kabal, interval: 2s, retries: 30 }
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

networks:
  default:
    ipam: { config: [{ subnet: 172.29.0.0/24, ip_range: 172.29.0.128/25, gateway: 172.29.0.1 }] }

volumes:
  database:
