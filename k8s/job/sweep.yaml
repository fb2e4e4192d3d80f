# See docs/sweeps.md. A model that is named here must be in the cluster's models.yaml.
methods: [axe, probes]
