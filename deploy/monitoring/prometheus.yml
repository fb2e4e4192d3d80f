# Scrapes deploy/local-cluster with two workers. The file named token, beside this one, holds
# CURBCUT_TOKEN. The dashboard and the alerts rely on the job's name and on the label component.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: curbcut
    metrics_path: /q/metrics
    authorization:
      credentials_file: token
    static_configs:
      - targets: ["127.0.0.1:8080"]
        labels: { component: dispatcher }
      - targets: ["127.0.0.1:8081"]
        labels: { component: scorer }
      - targets: ["127.0.0.1:8084", "127.0.0.1:8085"]
        labels: { component: worker }
