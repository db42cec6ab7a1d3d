"""Each way of installing, tried outside the checkout."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from mcp import Client, StdioServerParameters

from schema_auditor import __version__
from schema_auditor.rules.cases import tool
from tests.mocks.scripted import StdioMock
from tests.support.auditor import Agent, write_json
from tests.support.corpus import DATA, ROOT, needs_corpus
from tests.support.published import NODE_MODULES, needs_node

# Installers keep the real home folder, which holds their settings and caches. They read no client's config.
INSTALLER_ENV = dict(os.environ)
UV = str(Path(sys.executable).with_name("uv"))
NO_NETWORK = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("The network was used.")
sys.addaudithook(refuse)
from schema_auditor.cli.main import main
main()
"""


def run(*argv, **options):
    result = subprocess.run(list(map(str, argv)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--no-isolation", "--wheel", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_audits_with_no_network(package, tmp_path):
    python = tmp_path / "venv" / "bin" / "python"
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    install = ("-m", "pip", "--python", python, "install", "--no-compile", "-c", ROOT / "constraints.txt")
    run(sys.executable, *install, package(tmp_path), env=INSTALLER_ENV)
    write_json(tmp_path / "tools.json", [tool()])
    assert __version__ in run(python.with_name("schema-auditor"), "--version")
    offline = (python, "-c", NO_NETWORK)
    assert "Score 100" in run(*offline, "audit", "--format", "html", "tools.json", cwd=tmp_path)
    assert "gpt-5" in run(*offline, "tokens", "--model", "gpt-5", "tools.json", cwd=tmp_path)
    assert "mock 1.0" in run(*offline, "audit", "--", *StdioMock(tmp_path).argv, cwd=tmp_path)


@needs_node
@pytest.mark.anyio
async def test_the_bundle_is_valid_and_runs_with_its_settings(tmp_path):
    mcpb, bundle, unpacked = NODE_MODULES / ".bin" / "mcpb", tmp_path / "a.mcpb", tmp_path / "unpacked"
    run(sys.executable, ROOT / "packaging" / "build_bundle.py", bundle)
    run(mcpb, "unpack", bundle, unpacked)
    run(mcpb, "validate", unpacked / "manifest.json")
    run(UV, "sync", "--project", unpacked, "--python", sys.executable, env=INSTALLER_ENV)

    allowed, other = StdioMock(tmp_path), StdioMock(tmp_path)
    config = json.dumps(json.loads((unpacked / "manifest.json").read_text())["server"]["mcp_config"])
    patterns = f"node other.js; {shlex.join(allowed.argv)}"
    for name, value in {
        "__dirname": unpacked,
        "user_config.folder": tmp_path,
        "user_config.allow": patterns,
    }.items():
        config = config.replace(f"${{{name}}}", str(value))
    config = json.loads(config)
    assert config["command"] == "uv"
    env = {**config["env"], "UV_NO_SYNC": "1", "UV_PYTHON": sys.executable}
    async with Client(StdioServerParameters(command=UV, args=config["args"], env=env)) as client:
        assert (await Agent(client).call("audit_server", command=list(allowed.argv)))["counts"]["tools"] == 1
        assert "consent" in await Agent(client).failure("audit_server", command=list(other.argv))


@needs_corpus
def test_server_json_is_valid_and_current():
    entry = json.loads((ROOT / "server.json").read_text())
    jsonschema.validate(entry, json.loads((DATA / "schemas" / "server.schema.json").read_bytes()))
    assert entry["version"] == entry["packages"][0]["version"] == __version__
    assert f"mcp-name: {entry['name']}" in (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is absent")
def test_the_action_and_the_workflow_that_uses_it_pass_actionlint():
    assert run("actionlint", ".github/workflows/ci.yml", cwd=ROOT) == ""
