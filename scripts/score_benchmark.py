"""Makes up labels and results, and measures `score` and a pandas peer on them."""

import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

CRITERIA = [
    line.split(",")[0]
    for line in Path("core/src/main/resources/org/curbcut/core/criteria/wcag.csv")
    .read_text()
    .splitlines()
    if ",A," in line or ",AA," in line
]
RUNS = 3

# The columns of results.csv that are not page, criterion, result or condition.
WIDE = (
    ",method,model,repeat,cost_usd,summary,evidence_gap,failure,applicable,findings,model_calls,"
    "unsettled_calls,input_tokens,cache_read_tokens,cache_write_tokens,output_tokens,"
    "reasoning_tokens,seconds,trace,caveats,started_at,finished_at,model_seconds,steps,"
    "undeclared_calls,tools,shared_by,selectors"
)

PEER = """
import sys, pandas
labels, results = (pandas.read_csv(name, dtype={"result": str}) for name in sys.argv[1:])
joined = results.merge(labels, on=["page", "criterion"])
print(joined.groupby(["condition", "criterion", "label", "result"]).size().sum())
"""


def details(row: int, chance: random.Random) -> str:
    at = f"2026-01-01T{row // 60000 % 24:02}:{row // 1000 % 60:02}"
    return (
        f",tiered,openai:m,1,{chance.random() / 50:.7f},"
        f'"Row {row}: the text of the page was compared, and each element was looked at.",,,true,0,2,'
        f"0,2400,1600,0,380,0,{chance.random() * 9:.3f},traces/1.1.1-{row:020x}.json,,"
        f"{at}:01.{row % 1000:03}Z,{at}:09.500Z,{chance.random():.3f},3,0,axe*1 screenshot*2,1,"
    )


def make(folder: Path, rows: int, per_page: int, conditions: int, wide: bool) -> list[str]:
    chance = random.Random(1)
    files = [folder / "labels.csv", folder / "results.csv"]
    with files[0].open("w") as labels, files[1].open("w") as results:
        labels.write("page,criterion,label,vendor\n")
        results.write(f"page,criterion,result,condition{WIDE if wide else ''}\n")
        for row in range(rows // conditions):
            page = row // per_page
            key = f"site-{page % 97}/page-{page}.html,{CRITERIA[row % 50]}"
            violated = chance.random() < 0.3
            labels.write(f"{key},{str(violated).lower()},vendor-{page % 7}\n")
            for condition in range(conditions):
                draw = chance.random()
                result = "undetermined" if draw < 0.1 else str(violated == (draw > 0.2)).lower()
                more = details(row, chance) if wide else ""
                results.write(f"{key},{result},c{condition}{more}\n")
    return [str(file) for file in files]


def measure(command: list[str]) -> str:
    """The median time, and the highest peak of resident memory."""
    seconds, peaks = [], []
    for _ in range(RUNS):
        start = time.monotonic()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"Failed: {command}")
        seconds.append(time.monotonic() - start)
        peaks.append(usage.ru_maxrss // 1024)
    return f"{statistics.median(seconds):.1f} s, {max(peaks)} MB"


def main(folder: Path) -> None:
    for name, per_page, conditions, wide in [
        ("10 conditions, all columns", 50, 10, True),
        ("1 condition, all columns", 50, 1, True),
        ("1 condition, 4 columns, a page for each row", 1, 1, False),
    ]:
        for rows in (100_000, 300_000, 1_000_000):
            files = make(folder, rows, per_page, conditions, wide)
            ours = measure(["./curbcut", "score", *files, "--json", "--group-by", "vendor"])
            peer = measure([sys.executable, "-c", PEER, *files])
            print(f"{name}, {rows:,} rows: {ours}. pandas: {peer}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
