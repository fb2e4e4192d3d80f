# The external overlay, with KEDA setting the number of workers. KEDA must be installed.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: curbcut
resources:
  - ../external
  - scaling.yaml
patches:
  # Otherwise each apply would undo KEDA's choice.
  - target: { kind: Deployment, name: curbcut-worker }
    patch: |
      - op: remove
        path: /spec/replicas
