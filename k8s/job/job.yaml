apiVersion: batch/v1
kind: Job
metadata:
  name: curbcut-sweep
spec:
  # A second try could submit, and pay for, the sweep twice.
  backoffLimit: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: curbcut
        app.kubernetes.io/component: client
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: curbcut
          image: curbcut:0.2.0
          args:
            - bench
            - /pages/labels.csv
            - --sweep=/etc/curbcut/sweep.yaml
            - --server=http://curbcut-api:8080
            # The run outlives this pod. Without --detach, an eviction would cancel it.
            - --detach
          env:
            - name: CURBCUT_JAVA_OPTS
              value: -Xmx1536m
            - name: CURBCUT_TOKEN
              valueFrom:
                secretKeyRef: { name: curbcut-api, key: token }
          resources:
            requests: { cpu: "1", memory: 2Gi }
            # It starts up to one browser for each core, to find the files that scripts load.
            limits: { cpu: "2", memory: 3Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: home, mountPath: /var/lib/curbcut }
            - { name: tmp, mountPath: /tmp }
            - { name: sweep, mountPath: /etc/curbcut, readOnly: true }
            - { name: pages, mountPath: /pages, readOnly: true }
      volumes:
        - name: home
          emptyDir: {}
        - name: tmp
          emptyDir: {}
        - name: sweep
          configMap: { name: curbcut-sweep }
        - name: pages
          persistentVolumeClaim: { claimName: curbcut-pages, readOnly: true }
