"""The corpus: a folder whose servers/ holds one `tools/list` result a file, and MANIFEST.tsv."""

import csv
import json
import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SERVERS = Path(os.environ.get("SCHEMA_AUDITOR_DATA", ROOT.parent / "shared" / "data")) / "servers"


def servers(fidelity: str | None = None) -> dict[str, list[dict]]:
    with (SERVERS / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
        names = [
            row["name"]
            for row in csv.DictReader(manifest, delimiter="\t")
            if fidelity in (None, row["fidelity"])
        ]
    return {name: json.loads((SERVERS / f"{name}.json").read_bytes())["tools"] for name in names}
