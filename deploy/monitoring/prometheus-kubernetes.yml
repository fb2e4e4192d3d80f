# Scrapes the pods of k8s/base. Prometheus needs the right to list and watch them, the token in the
# file below, and the label curbcut-metrics=allowed on its own namespace.
rule_files:
  - alerts.yml

scrape_configs:
  - job_name: curbcut
    scrape_interval: 15s
    metrics_path: /q/metrics
    authorization:
      credentials_file: token
    kubernetes_sd_configs:
      - role: pod
        namespaces:
          names: [curbcut]
    relabel_configs:
      - action: keep
        source_labels: [__meta_kubernetes_pod_container_port_name, __meta_kubernetes_pod_phase]
        regex: http;Running
      - source_labels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
        target_label: component
      - source_labels: [__meta_kubernetes_pod_name]
        target_label: instance
