# Kafka's login and the certificate authorities, for every role.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-role
spec:
  template:
    spec:
      containers:
        - name: curbcut
          env:
            - name: CURBCUT_KAFKA_USERNAME
              valueFrom:
                secretKeyRef: { name: curbcut-kafka, key: username }
            - name: CURBCUT_KAFKA_PASSWORD
              valueFrom:
                secretKeyRef: { name: curbcut-kafka, key: password }
          volumeMounts:
            - { name: ca, mountPath: /etc/curbcut-ca, readOnly: true }
      volumes:
        - name: ca
          secret: { secretName: curbcut-ca, optional: true }
