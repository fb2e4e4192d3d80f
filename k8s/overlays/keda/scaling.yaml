apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: curbcut-worker
spec:
  scaleTargetRef:
    name: curbcut-worker
  minReplicaCount: 1
  # CURBCUT_KAFKA_PARTITIONS. More workers would be idle.
  maxReplicaCount: 12
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        # Each change moves partitions between workers, so shrink slowly.
        scaleDown:
          stabilizationWindowSeconds: 600
          policies:
            - { type: Pods, value: 2, periodSeconds: 120 }
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: CURBCUT_KAFKA
        topic: curbcut.tasks
        consumerGroup: curbcut.worker
        # While pages wait to be explored, a run has two tasks out for each partition, however large
        # it is. So this times maxReplicaCount must not exceed twice the partitions.
        lagThreshold: "2"
        offsetResetPolicy: earliest
        # The protocol level. KEDA's default is 1.0.0, and Kafka 4 supports clients from 2.1.
        version: 2.8.0
        sasl: scram_sha512
        tls: enable
      authenticationRef:
        name: curbcut-kafka
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: curbcut-kafka
spec:
  secretTargetRef:
    - { parameter: username, name: curbcut-kafka, key: username }
    - { parameter: password, name: curbcut-kafka, key: password }
    # Leave this out if Kafka's certificate is from a public authority.
    - { parameter: ca, name: curbcut-ca, key: kafka.pem }
