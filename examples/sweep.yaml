# The paper's comparison of models, with the ablation that it lacks. Try it with:
#   ./curbcut bench examples/labels.csv --sweep examples/sweep.yaml --dry-run
methods: [axe, probes, tiered, worker, vlm-batch]
repeats: 2
budget: 25
models:
  - model: openai:gpt-5.5
    reasoning_effort: low
    requests_per_minute: 300
  - anthropic:claude-sonnet-5
  - gemini:gemini-3.1-pro-preview
variants:
  - name: full
  - name: looking
    without_tools: [interactive]
