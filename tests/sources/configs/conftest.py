import json

import pytest

from schema_auditor.sources.configs.discovery import discover
from schema_auditor.sources.configs.reader import Machine


class Computer:
    """A scratch root with a home folder and a repository in it."""

    def __init__(self, root):
        self.root = root
        self.project = root / "home" / "project"
        (self.project / ".git").mkdir(parents=True)
        self.platform = "linux"
        self.environ = {"SCHEMA_AUDITOR_SYSTEM_ROOT": str(root)}

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")

    def configure(self, path, **servers):
        is_vscode = path.endswith((".vscode/mcp.json", "User/mcp.json"))
        self.write(path, {"servers" if is_vscode else "mcpServers": servers})

    def discover(self, client=None, cwd=None):
        return discover(cwd or self.project, client, Machine(self.platform, self.root / "home", self.environ))


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path.resolve())
