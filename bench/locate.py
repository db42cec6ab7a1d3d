"""What locating adds to an audit: python bench/locate.py TOOLS.json SOURCE_FOLDER [OTHER_FOLDER]

With a second folder, the source is also timed beside 2,000 and 20,000 of that folder's source files.
Times are the median CPU time of the locating step. The files are in the system's cache.
"""

import shutil
import statistics
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import schema_auditor
from schema_auditor.api import locations
from schema_auditor.model.report import Report
from schema_auditor.sources.code.outline import LANGUAGES
from schema_auditor.sources.code.tree import SourceTree

RUNS = 5
SIZES = (2_000, 20_000)
FILES_IN_A_FOLDER = 20

times: list[float] = []
located = locations.located


def timed(*arguments: object) -> Report:
    began = time.process_time()
    report = located(*arguments)
    times.append(time.process_time() - began)
    return report


def measure(case: str, tools: str, folder: str) -> None:
    for _ in range(RUNS):
        report = schema_auditor.audit(tools, source_dir=folder)
    findings = [finding for finding in report.findings if finding.index is not None]
    found = sum(bool(finding.location) for finding in findings)
    print(f"{case}: {statistics.median(times[-RUNS:]):.2f} s, {found} of {len(findings)} findings located")


def main(tools: str, folder: str, other: str | None = None) -> None:
    locations.located = timed
    measure("Alone", tools, folder)
    if not other:
        return
    tree = SourceTree(other)
    files = tree.read_all(tree.names(LANGUAGES)).items()
    if not files:
        sys.exit(f"{other} has no source files, or git ignores them.")
    for size in SIZES:
        added = list(islice(cycle(files), size))
        with tempfile.TemporaryDirectory() as copy:
            shutil.copytree(folder, copy, symlinks=True, dirs_exist_ok=True)
            for number, (name, data) in enumerate(added):
                path = Path(copy, "added", str(number // FILES_IN_A_FOLDER), f"{number}_{Path(name).name}")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            average = statistics.mean(len(data) for _, data in added) / 1000
            measure(f"With {size:,} files of {average:.0f} kB", tools, copy)


if __name__ == "__main__":
    main(*sys.argv[1:])
