# Your own Kafka, with SASL over TLS, and your own S3 server, over TLS. Put their addresses here.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: curbcut
resources:
  - ../../base
  - network.yaml
patches:
  - path: credentials.yaml
    target:
      kind: Deployment
configMapGenerator:
  - name: curbcut-settings
    behavior: merge
    literals:
      - CURBCUT_KAFKA=kafka.invalid:9093
      - CURBCUT_KAFKA_SECURITY_PROTOCOL=SASL_SSL
      - CURBCUT_KAFKA_SASL_MECHANISM=SCRAM-SHA-512
      - CURBCUT_S3=https://s3.invalid
      - CURBCUT_S3_BUCKET=curbcut
      - CURBCUT_S3_REGION=us-east-1
      # Leave out the line of a server whose certificate is from a public authority.
      - CURBCUT_KAFKA_CA=/etc/curbcut-ca/kafka.pem
      - CURBCUT_S3_CA=/etc/curbcut-ca/s3.pem
