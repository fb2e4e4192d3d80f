# A cluster on one machine. docs/deployment.md says how to make the .env file that it needs.
name: curbcut

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-environment: &environment
  CURBCUT_TOKEN: ${CURBCUT_TOKEN:?set it to 16 or more random characters}
  CURBCUT_KAFKA: kafka:9092
  CURBCUT_S3: http://minio:9000
  CURBCUT_S3_ACCESS_KEY: ${CURBCUT_S3_ACCESS_KEY:?set it to a user name for MinIO}
  CURBCUT_S3_SECRET_KEY: ${CURBCUT_S3_SECRET_KEY:?set it to 8 or more random characters}
  CURBCUT_JAVA_OPTS: -Xmx512m

x-role: &role
  <<: *confined
  image: ${CURBCUT_IMAGE:-curbcut:0.2.0}
  # A missing image is built here, and never fetched by a name that anyone could publish.
  pull_policy: never
  environment: *environment
  read_only: true
  tmpfs: ["/tmp:exec,mode=1777"]
  volumes:
    - /var/lib/curbcut
    - ${CURBCUT_MODELS:-./models.yaml}:/etc/curbcut/models.yaml:ro
  mem_limit: 1g
  stop_grace_period: 45s
  healthcheck:
    test: [CMD, curl, -fsS, -o, /dev/null, "http://127.0.0.1:8080/q/health/ready"]
    interval: 10s
    timeout: 5s
    start_period: 3m
  depends_on:
    kafka:
      condition: service_healthy
    minio:
      condition: service_healthy

services:
  dispatcher:
    <<: *role
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: >-
      serve dispatcher --host=0.0.0.0 --port=8080 --log-format=json --grace=20
      --models=/etc/curbcut/models.yaml
    ports: ["127.0.0.1:${CURBCUT_PORT:-8080}:8080"]

  scorer:
    <<: *role
    command: serve scorer --host=0.0.0.0 --port=8080 --log-format=json --grace=20

  worker:
    <<: *role
    command: >-
      serve worker --host=0.0.0.0 --port=8080 --log-format=json --grace=90 --concurrency=16
      --models=/etc/curbcut/models.yaml
    env_file:
      - path: model-keys.env
        required: false
    scale: ${CURBCUT_WORKERS:-2}
    # A worker starts up to one browser for each core that it sees.
    cpus: 2
    mem_limit: 3g
    stop_grace_period: 120s

  kafka:
    <<: *confined
    image: ${KAFKA_IMAGE:-apache/kafka:4.1.2}
    environment:
      CLUSTER_ID: c5lXHoZjTv64WEjkRRPn3w
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data/log
      KAFKA_HEAP_OPTS: -Xmx512m
    volumes: ["kafka:/var/lib/kafka/data"]
    mem_limit: 1g
    stop_grace_period: 60s
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9092"]
      interval: 5s
      start_period: 2m

  minio:
    <<: *confined
    image: ${MINIO_IMAGE:-curbcut-minio:0.2.0}
    pull_policy: never
    build:
      context: ..
      dockerfile: deploy/minio.Dockerfile
    command: server /data/minio --address=0.0.0.0:9000
    environment:
      MINIO_ROOT_USER: ${CURBCUT_S3_ACCESS_KEY:?}
      MINIO_ROOT_PASSWORD: ${CURBCUT_S3_SECRET_KEY:?}
    read_only: true
    tmpfs: ["/tmp:mode=1777"]
    volumes: ["minio:/data"]
    mem_limit: 2g
    healthcheck:
      test: [CMD, curl, -fsS, -o, /dev/null, "http://127.0.0.1:9000/minio/health/cluster"]
      interval: 5s
      start_period: 1m

volumes:
  kafka:
  minio:
