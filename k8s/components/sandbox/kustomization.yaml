# Lets Chromium's sandbox start in workers, within the restricted Pod Security profile.
# Each node needs the seccomp profile that docs/deployment.md describes, or no worker starts there.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: { kind: Deployment, name: curbcut-worker }
    patch: |
      - op: replace
        path: /spec/template/spec/securityContext/seccompProfile
        value: { type: Localhost, localhostProfile: curbcut-chromium.json }
