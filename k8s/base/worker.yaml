# every-role.yaml adds the probes, secrets, volumes and security settings.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: curbcut-worker
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: curbcut
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels:
        app.kubernetes.io/name: curbcut
        app.kubernetes.io/component: worker
    spec:
      # The process ends at most 15 seconds after --grace.
      terminationGracePeriodSeconds: 120
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: curbcut
              app.kubernetes.io/component: worker
      containers:
        - name: curbcut
          image: curbcut:0.2.0
          args:
            - serve
            - worker
            - --host=0.0.0.0
            - --port=8080
            - --log-format=json
            - --grace=90
            - --concurrency=16
            - --models=/etc/curbcut/models.yaml
          envFrom:
            - configMapRef: { name: curbcut-settings }
            - secretRef: { name: curbcut-model-keys, optional: true }
          # A worker starts up to one browser for each core that it sees, so the limits go together.
          resources:
            requests: { cpu: "1", memory: 2Gi, ephemeral-storage: 1Gi }
            limits: { cpu: "2", memory: 3Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: curbcut-worker
spec:
  maxUnavailable: 25%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: curbcut
      app.kubernetes.io/component: worker
