# The models that a run may ask for, in the form of docs/sweeps.md. Their keys do not belong here.
#
# models:
#   - model: openai:gpt-5.5
#     requests_per_minute: 300
models: []
