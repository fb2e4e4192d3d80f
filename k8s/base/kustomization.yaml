# The three roles. An overlay adds the addresses of Kafka and S3, and the way to reach them.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: curbcut
resources:
  - namespace.yaml
  - dispatcher.yaml
  - scorer.yaml
  - worker.yaml
  - network.yaml
patches:
  - path: every-role.yaml
    target:
      kind: Deployment
configMapGenerator:
  - name: curbcut-settings
    literals:
      - CURBCUT_JAVA_OPTS=-Xmx512m
      - CURBCUT_KAFKA_PARTITIONS=12
      - CURBCUT_WINDOW=256
  - name: curbcut-models
    files:
      - models.yaml
