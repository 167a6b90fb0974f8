# `docker compose up -d` or `podman compose up -d` serves a league at port 8080. docs/install.md has the next steps.
name: liga
services:
  liga:
    image: localhost/liga
    build:
      context: .
      dockerfile: Containerfile
    # Liga prints its address with this name.
    hostname: localhost
    ports:
      - "8080:8080"
    volumes:
      - data:/var/lib/liga
    restart: unless-stopped
    # Podman leaves the Containerfile's own check out of an image.
    healthcheck:
      test: ["CMD", "curl", "-fsS", "http://127.0.0.1:8080/healthz"]
      interval: 30s
      timeout: 10s
      start_period: 30s
volumes:
  data:
