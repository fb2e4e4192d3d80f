"""Prints what a model sent in each trace of a run: real-model-replies.py TRACES_FOLDER.

The model's text is printed as Python literals, so that its control characters stay visible.
"""

import json
import sys
from pathlib import Path


def show(trace):
    verdict = trace["verdict"]
    outcome = " ".join(filter(None, [verdict["result"], verdict["failure"]]))
    print(f"\n{trace['page']} {trace['criterion']}: {outcome}: {verdict['summary']!r}")
    for call in trace["model_calls"]:
        print(f"  turn {call['turn']} ({call['finish_reason']}): {call['text']!r}")
        if call["error"]:
            print(f"    failed: {call['error']!r}")
        for step in trace["steps"]:
            if step["turn"] == call["turn"]:
                print(f"    called {step['tool']!r} with {json.dumps(step['arguments'])}")
                if step["refusal"]:
                    print(f"      refused: {step['refusal']!r}")


if __name__ == "__main__":
    for file in sorted(Path(sys.argv[1]).glob("*.json")):
        show(json.loads(file.read_bytes()))
