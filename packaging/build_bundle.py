"""Build the MCPB bundle for Claude Desktop: python packaging/build_bundle.py OUTPUT.mcpb"""

import json
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from schema_auditor import __version__
from schema_auditor.server.definitions import TOOLS

ROOT = Path(__file__).resolve().parent.parent
ENTRY_POINT = "packaging/bundle_main.py"

MANIFEST = {
    "manifest_version": "0.4",
    "name": "schema-auditor",
    "version": __version__,
    "description": json.loads((ROOT / "server.json").read_bytes())["description"],
    "author": {"name": "The schema-auditor project"},
    "server": {
        "type": "uv",
        "entry_point": ENTRY_POINT,
        "mcp_config": {
            "command": "uv",
            "args": ["run", "--project", "${__dirname}", "${__dirname}/" + ENTRY_POINT],
            "env": {
                "SCHEMA_AUDITOR_FOLDER": "${user_config.folder}",
                "SCHEMA_AUDITOR_ALLOW": "${user_config.allow}",
            },
        },
    },
    "tools": [{"name": tool["name"], "description": tool["description"]} for tool in TOOLS],
    "compatibility": {"runtimes": {"python": ">=3.11"}},
    "user_config": {
        "folder": {
            "type": "directory",
            "title": "Project folder",
            "description": "Relative paths start here, and allowed commands may run only here or below.",
            "default": "${HOME}",
        },
        "allow": {
            "type": "string",
            "title": "Allowed commands (--allow)",
            "description": "Commands that may be started for an audit, separated by semicolons; "
            "* stands for one argument. For example: uv run server.py; node dist/index.js",
            "default": "",
        },
    },
}


def build(output: Path) -> None:
    sources = (
        path for path in (ROOT / "src").rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )
    beside = (ROOT / name for name in ("pyproject.toml", "README.md", ".python-version", ENTRY_POINT))
    output.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(output, "w", ZIP_DEFLATED) as bundle:
        bundle.writestr("manifest.json", json.dumps(MANIFEST, indent=2))
        for path in sorted((*sources, *beside)):
            bundle.write(path, path.relative_to(ROOT))


if __name__ == "__main__":
    build(Path(sys.argv[1]))
