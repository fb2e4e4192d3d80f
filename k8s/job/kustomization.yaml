# Submits a sweep over labels.csv, and the pages beside it, in the volume claim curbcut-pages.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: curbcut
resources:
  - job.yaml
configMapGenerator:
  - name: curbcut-sweep
    files:
      - sweep.yaml
