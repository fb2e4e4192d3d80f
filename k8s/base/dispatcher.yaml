# every-role.yaml adds the probes, secrets, volumes and security settings.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: curbcut-dispatcher
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: curbcut
      app.kubernetes.io/component: dispatcher
  template:
    metadata:
      labels:
        app.kubernetes.io/name: curbcut
        app.kubernetes.io/component: dispatcher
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
              app.kubernetes.io/component: dispatcher
      containers:
        - name: curbcut
          image: curbcut:0.2.0
          args:
            - serve
            - dispatcher
            - --host=0.0.0.0
            - --port=8080
            - --log-format=json
            - --grace=20
            - --models=/etc/curbcut/models.yaml
          envFrom:
            - configMapRef: { name: curbcut-settings }
          resources:
            requests: { cpu: 250m, memory: 1Gi, ephemeral-storage: 1Gi }
            limits: { memory: 1Gi }
          # Keeps answering while the Service stops sending requests here.
          lifecycle:
            preStop:
              exec:
                command: [sleep, "5"]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: curbcut-dispatcher
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: curbcut
      app.kubernetes.io/component: dispatcher
---
apiVersion: v1
kind: Service
metadata:
  name: curbcut-api
spec:
  selector:
    app.kubernetes.io/name: curbcut
    app.kubernetes.io/component: dispatcher
  ports:
    - { name: http, port: 8080, targetPort: http }
