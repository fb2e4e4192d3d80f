# every-role.yaml adds the probes, secrets, volumes and security settings.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: curbcut-scorer
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: curbcut
      app.kubernetes.io/component: scorer
  template:
    metadata:
      labels:
        app.kubernetes.io/name: curbcut
        app.kubernetes.io/component: scorer
    spec:
      # The process ends at most 15 seconds after --grace.
      terminationGracePeriodSeconds: 45
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: curbcut
              app.kubernetes.io/component: scorer
      containers:
        - name: curbcut
          image: curbcut:0.2.0
          args:
            - serve
            - scorer
            - --host=0.0.0.0
            - --port=8080
            - --log-format=json
            - --grace=20
          envFrom:
            - configMapRef: { name: curbcut-settings }
          resources:
            requests: { cpu: 250m, memory: 1Gi }
            limits: { memory: 1Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: curbcut-scorer
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: curbcut
      app.kubernetes.io/component: scorer
