apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: curbcut-minio
spec:
  serviceName: curbcut-minio
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: curbcut
      app.kubernetes.io/component: minio
  template:
    metadata:
      labels:
        app.kubernetes.io/name: curbcut
        app.kubernetes.io/component: minio
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: minio
          # Built from deploy/minio.Dockerfile.
          image: curbcut-minio:0.2.0
          args: [server, /data/minio, "--address=0.0.0.0:9000"]
          env:
            - name: MINIO_ROOT_USER
              valueFrom:
                secretKeyRef: { name: curbcut-s3, key: access-key }
            - name: MINIO_ROOT_PASSWORD
              valueFrom:
                secretKeyRef: { name: curbcut-s3, key: secret-key }
          ports:
            - { name: minio, containerPort: 9000 }
          startupProbe:
            httpGet: { path: /minio/health/live, port: minio }
            periodSeconds: 3
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /minio/health/live, port: minio }
            timeoutSeconds: 10
          readinessProbe:
            httpGet: { path: /minio/health/cluster, port: minio }
            timeoutSeconds: 10
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 20Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: curbcut-minio
spec:
  selector:
    app.kubernetes.io/name: curbcut
    app.kubernetes.io/component: minio
  ports:
    - { name: minio, port: 9000, targetPort: minio }
