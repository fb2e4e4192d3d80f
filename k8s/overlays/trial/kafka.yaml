apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: curbcut-kafka
spec:
  serviceName: curbcut-kafka
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: curbcut
      app.kubernetes.io/component: kafka
  template:
    metadata:
      labels:
        app.kubernetes.io/name: curbcut
        app.kubernetes.io/component: kafka
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: kafka
          image: apache/kafka:4.1.2
          env:
            - name: CLUSTER_ID
              value: c5lXHoZjTv64WEjkRRPn3w
            - name: KAFKA_NODE_ID
              value: "1"
            - name: KAFKA_PROCESS_ROLES
              value: broker,controller
            - name: KAFKA_LISTENERS
              value: PLAINTEXT://:9092,CONTROLLER://localhost:9093
            - name: KAFKA_ADVERTISED_LISTENERS
              value: PLAINTEXT://curbcut-kafka:9092
            - name: KAFKA_CONTROLLER_LISTENER_NAMES
              value: CONTROLLER
            - name: KAFKA_CONTROLLER_QUORUM_VOTERS
              value: 1@localhost:9093
            - name: KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR
              value: "1"
            - name: KAFKA_AUTO_CREATE_TOPICS_ENABLE
              value: "false"
            - name: KAFKA_LOG_DIRS
              value: /var/lib/kafka/data/log
            - name: KAFKA_HEAP_OPTS
              value: -Xmx512m
          ports:
            - { name: kafka, containerPort: 9092 }
          startupProbe:
            tcpSocket: { port: kafka }
            periodSeconds: 3
            failureThreshold: 100
          livenessProbe:
            tcpSocket: { port: kafka }
          readinessProbe:
            tcpSocket: { port: kafka }
          resources:
            requests: { cpu: 250m, memory: 1Gi }
            limits: { memory: 1Gi }
          # This image writes its settings and logs under /opt/kafka, so its root stays writable.
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: data, mountPath: /var/lib/kafka/data }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 10Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: curbcut-kafka
spec:
  selector:
    app.kubernetes.io/name: curbcut
    app.kubernetes.io/component: kafka
  ports:
    - { name: kafka, port: 9092, targetPort: kafka }
