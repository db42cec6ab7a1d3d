"""Public data that lives beside the checkout. Tests that need it skip where it is absent."""

import csv
import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ.get("SCHEMA_AUDITOR_DATA", ROOT.parent / "shared" / "data"))

needs_corpus = pytest.mark.skipif(
    not DATA.is_dir(), reason="the public corpus is absent (set SCHEMA_AUDITOR_DATA)"
)


def server_names(fidelity=None):
    with (DATA / "servers" / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
        rows = csv.DictReader(manifest, delimiter="\t")
        return [row["name"] for row in rows if fidelity in (None, row["fidelity"])]


def server_tools(name):
    return json.loads((DATA / "servers" / f"{name}.json").read_bytes())["tools"]
