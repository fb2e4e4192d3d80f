# Nothing but DNS is allowed in this namespace, unless another policy allows it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: curbcut-default
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: kube-system
      ports:
        - { port: 53, protocol: UDP }
        - { port: 53, protocol: TCP }
---
# The API, for Jobs here and for namespaces that are labelled curbcut-api=allowed.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: curbcut-api
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: dispatcher
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: client
        - namespaceSelector:
            matchLabels:
              curbcut-api: allowed
      ports:
        - port: 8080
---
# A Job reaches only the API.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: curbcut-clients
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: client
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: dispatcher
      ports:
        - port: 8080
---
# Metrics, for namespaces that are labelled curbcut-metrics=allowed.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: curbcut-metrics
spec:
  podSelector:
    matchExpressions:
      - key: app.kubernetes.io/component
        operator: In
        values: [dispatcher, scorer, worker]
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              curbcut-metrics: allowed
      ports:
        - port: 8080
---
# Workers call model providers at public addresses. A private model server needs a policy of its own.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: curbcut-models
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: worker
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
      ports:
        - port: 443
