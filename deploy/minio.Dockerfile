# MinIO for a trial, from conda-forge's build, since its makers no longer publish a community image.
#   docker build -f deploy/minio.Dockerfile -t curbcut-minio:0.2.0 .

FROM mambaorg/micromamba:2 AS download
RUN micromamba create -y -p /tmp/minio --override-channels -c conda-forge minio-server

FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends curl \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o 10001 -g 10001 /data
COPY --from=download --chown=0:0 /tmp/minio/bin/minio /usr/local/bin/minio
ENV HOME=/tmp
ENV MINIO_UPDATE=off
ENV MINIO_BROWSER=off
USER 10001:10001
EXPOSE 9000
ENTRYPOINT ["minio"]
