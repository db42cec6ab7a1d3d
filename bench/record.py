"""Records what every operation says about the corpus, to show what a change did.

python bench/record.py FOLDER [EVERY]    EVERY: take only each nth server

Record before and after, then `diff -r` the two folders. A pure refactoring leaves them the same.
"""

import argparse
import os
from pathlib import Path

from corpus import ROOT, servers

import schema_auditor
from schema_auditor.api.exports import sarif
from schema_auditor.api.operations import suggest_each
from schema_auditor.clients.declare import client_ids
from schema_auditor.model.codec import to_json
from schema_auditor.render.agent.audit import audit_answer

CHOICES = {
    f"{profile}-{label}": {"profile": profile, "clients": clients}
    for profile in ("default", "strict")
    for label, clients in (("default-clients", None), ("all-clients", client_ids()))
}


def results(tools: list[dict]) -> dict[str, object]:
    source = {"tools": tools}
    found: dict[str, object] = {"suggest": suggest_each(source)}
    for label, choices in CHOICES.items():
        report = schema_auditor.audit(source, **choices)
        fixed = schema_auditor.fix(report, unsafe=True)
        found |= {
            f"audit-{label}": vars(report) | {"tools": None},
            f"answer-{label}": audit_answer("ID", report, is_saved=True),
            f"sarif-{label}": sarif(report),
            f"fix-{label}": schema_auditor.fix(report),
            f"fix-unsafe-{label}": fixed,
            f"diff-{label}": schema_auditor.audit(
                {"tools": fixed.tools}, baseline=source, **choices
            ).comparison,
        }
    return found


def record(folder: Path, every: int) -> None:
    chosen = list(servers().items())[::every]
    folder.mkdir(parents=True)
    os.chdir(folder)  # Away from any project's settings.
    for name, tools in chosen:
        for operation, result in results(tools).items():
            Path(operation).mkdir(exist_ok=True)
            Path(operation, f"{name}.json").write_text(to_json(result, indent=2), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("every", type=int, nargs="?", default=1)
    chosen = parser.parse_args()
    if chosen.folder.resolve().is_relative_to(ROOT):
        parser.error("The recording holds other people's tools, so choose a folder outside the repository.")
    record(chosen.folder, chosen.every)
