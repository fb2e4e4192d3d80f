# The roles reach Kafka and S3. Narrow this to your servers' addresses, and match their ports.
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
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [169.254.0.0/16]
      ports:
        - port: 9093
        - port: 443
