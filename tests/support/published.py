"""Published clients and servers, which `make test` installs under tests/published."""

import shutil

import pytest

from tests.support.corpus import ROOT

FOLDER = ROOT / "tests" / "published"
NODE_MODULES = FOLDER / "node_modules"
GIT_SERVER = FOLDER / ".venv-git" / "bin" / "mcp-server-git"
SDK1_PYTHON = FOLDER / ".venv-mcp1" / "bin" / "python"
FASTMCP_PYTHON = FOLDER / ".venv-fastmcp" / "bin" / "python"


def node_server(name):
    return ["node", str(NODE_MODULES / "@modelcontextprotocol" / name / "dist" / "index.js")]


needs_node = pytest.mark.skipif(
    not (shutil.which("node") and NODE_MODULES.is_dir()), reason="Node or the npm test packages are absent"
)
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
needs_browser = pytest.mark.skipif(
    not (BROWSER and shutil.which("node") and (NODE_MODULES / "@modelcontextprotocol" / "ext-apps").is_dir()),
    reason="Chromium, Node or the npm test packages are absent",
)
needs_git_server = pytest.mark.skipif(
    not (shutil.which("git") and GIT_SERVER.exists()), reason="git or mcp-server-git is absent"
)
needs_sdk1 = pytest.mark.skipif(not SDK1_PYTHON.exists(), reason="mcp 1.x is absent")
needs_fastmcp = pytest.mark.skipif(not FASTMCP_PYTHON.exists(), reason="fastmcp is absent")
needs_typescript_sdk2 = pytest.mark.skipif(
    not (shutil.which("node") and (NODE_MODULES / "@modelcontextprotocol" / "server").is_dir()),
    reason="Node or the TypeScript SDK 2 is absent",
)
