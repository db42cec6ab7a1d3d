"""Findings on the corpus.

python bench/findings.py diff OLD [NEW]    how they change between two commits (NEW: the working tree)
python bench/findings.py sample SEED       20 of each rule's errors and warnings on `wire` servers
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from corpus import ROOT, servers

SHOWN = 3
SAMPLE = 20


def collect(fidelity: str | None = None) -> list[dict]:
    from schema_auditor import audit

    fields = ("rule", "severity", "tool", "pointer", "message", "hint")
    return [
        {"server": name} | {field: getattr(finding, field) for field in fields}
        for name, tools in servers(fidelity).items()
        for finding in audit({"tools": tools}).findings
    ]


def findings_at(commit: str | None) -> dict[tuple, dict]:
    with tempfile.TemporaryDirectory() as folder:
        if commit:
            archive = subprocess.run(
                ["git", "archive", commit, "src"], cwd=ROOT, capture_output=True, check=True
            )
            subprocess.run(["tar", "-xC", folder], input=archive.stdout, check=True)
        env = {**os.environ, "PYTHONPATH": str(Path(folder if commit else ROOT) / "src")}
        listed = json.loads(subprocess.check_output([sys.executable, __file__, "collect"], env=env))
    return {
        tuple(found[key] for key in ("rule", "severity", "server", "tool", "pointer")): found
        for found in listed
    }


def by_rule(findings: list[dict]) -> list[tuple[str, list[dict]]]:
    groups = defaultdict(list)
    for found in findings:
        groups[f"{found['rule']} ({found['severity']})"].append(found)
    return sorted(groups.items())


def line(found: dict) -> str:
    return f"    {found['server']} {found['tool']!r} {found['pointer']!r}: {found['message']}"


def diff(old_commit: str, new_commit: str | None = None) -> None:
    old, new = findings_at(old_commit), findings_at(new_commit)
    print(f"{len(old):,} findings before, {len(new):,} after")
    for sign, these, others in (("-", old, new), ("+", new, old)):
        for rule, found in by_rule([these[key] for key in these if key not in others]):
            print(f"{sign}{len(found)} {rule}", *map(line, found[:SHOWN]), sep="\n")


def sample(seed: str) -> None:
    findings = [found for found in collect("wire") if found["severity"] != "info"]
    sizes = {name: len(tools) for name, tools in servers("wire").items()}
    warned = {
        (found["server"], found["tool"], found["rule"])
        for found in findings
        if found["severity"] == "warning"
    }
    print(
        f"{len(sizes)} servers, {sum(sizes.values())} tools, {len(warned) / sum(sizes.values()):.2f} rules "
        "warn per tool"
    )
    for rule, found in by_rule(findings):
        chosen = random.Random(seed).sample(found, min(SAMPLE, len(found)))
        print(f"{rule}: {len(found)}. {chosen[0]['hint']}", *map(line, chosen), sep="\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["collect"]:
            print(json.dumps(collect()))
        case ["diff", *commits] if len(commits) in (1, 2):
            diff(*commits)
        case ["sample", seed]:
            sample(seed)
        case _:
            sys.exit(__doc__)
