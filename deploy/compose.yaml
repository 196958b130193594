# Two workers on PostgreSQL. Their settings come from judge.env beside this file, and the
# database's password from POSTGRES_PASSWORD: see docs/deploying.md.
services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: judge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, judge]
      interval: 5s
      retries: 20

  worker:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    restart: unless-stopped
    deploy:
      replicas: 2
    depends_on:
      database:
        condition: service_healthy
    env_file: judge.env
    environment:
      ADJUDICATOR_DATABASE: postgresql://judge@database/judge
      PGPASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - data:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  database:
  data:
