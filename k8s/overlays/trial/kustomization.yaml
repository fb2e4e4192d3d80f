# Everything in one namespace, with one Kafka broker and one MinIO server. Neither has TLS or a replica.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: curbcut
resources:
  - ../../base
  - kafka.yaml
  - minio.yaml
  - network.yaml
replicas:
  - { name: curbcut-dispatcher, count: 1 }
  - { name: curbcut-scorer, count: 1 }
configMapGenerator:
  - name: curbcut-settings
    behavior: merge
    literals:
      - CURBCUT_KAFKA=curbcut-kafka:9092
      - CURBCUT_S3=http://curbcut-minio:9000
