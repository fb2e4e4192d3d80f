# The roles reach Kafka and MinIO.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: curbcut-to-servers
spec:
  podSelector:
    matchExpressions:
      - key: app.kubernetes.io/component
        operator: In
        values: [dispatcher, scorer, worker]
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchExpressions:
              - key: app.kubernetes.io/component
                operator: In
                values: [kafka, minio]
      ports:
        - port: 9092
        - port: 9000
---
# Nothing else does. This is Kafka's only guard, since it asks for no password.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: curbcut-servers
spec:
  podSelector:
    matchExpressions:
      - key: app.kubernetes.io/component
        operator: In
        values: [kafka, minio]
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - key: app.kubernetes.io/component
                operator: In
                values: [dispatcher, scorer, worker]
      ports:
        - port: 9092
        - port: 9000
