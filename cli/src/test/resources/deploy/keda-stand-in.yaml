# These are not KEDA's definitions. They describe only the fields that k8s/overlays/keda uses, so
# that an API server accepts those objects. They cannot show that KEDA would.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: scaledobjects.keda.sh}
spec:
  group: keda.sh
  scope: Namespaced
  names: {kind: ScaledObject, plural: scaledobjects}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [scaleTargetRef, triggers]
              properties:
                scaleTargetRef:
                  type: object
                  properties:
                    name: {type: string}
                minReplicaCount: {type: integer}
                maxReplicaCount: {type: integer}
                advanced: {type: object, x-kubernetes-preserve-unknown-fields: true}
                triggers:
                  type: array
                  items:
                    type: object
                    required: [type, metadata]
                    properties:
                      type: {type: string}
                      metadata:
                        type: object
                        additionalProperties: {type: string}
                      authenticationRef:
                        type: object
                        properties:
                          name: {type: string}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: triggerauthentications.keda.sh}
spec:
  group: keda.sh
  scope: Namespaced
  names: {kind: TriggerAuthentication, plural: triggerauthentications}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                secretTargetRef:
                  type: array
                  items:
                    type: object
                    required: [parameter, name, key]
                    properties:
                      parameter: {type: string}
                      name: {type: string}
                      key: {type: string}
