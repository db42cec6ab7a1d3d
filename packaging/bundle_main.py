"""The bundle's entry point: turns Claude Desktop's settings into `schema-auditor serve` options."""

import os
import sys

from schema_auditor.cli.main import main


def setting(name: str) -> str:
    value = os.environ.get(name, "")
    # The host leaves the placeholder in place for a setting that was never filled in.
    return "" if value.startswith("${") else value


if folder := setting("SCHEMA_AUDITOR_FOLDER"):
    os.chdir(folder)
patterns = filter(None, map(str.strip, setting("SCHEMA_AUDITOR_ALLOW").split(";")))
sys.argv[1:] = ["serve", *(f"--allow={pattern}" for pattern in patterns)]
main()
