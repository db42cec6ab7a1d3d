"""Our server and command line, driven as users drive them."""

import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult

from tests.support.corpus import ROOT

AUDITOR = [sys.executable, "-m", "schema_auditor"]
FLAWED = [sys.executable, str(ROOT / "examples" / "flawed_server.py")]
FIXED = [sys.executable, str(ROOT / "examples" / "fixed_server.py")]
ERAS = {"2026-07-28": "2026-07-28", "2025-11-25": "legacy"}


def cli(*arguments, cwd=None, stdin="", env=None):
    return subprocess.run(
        [*AUDITOR, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd or os.environ["HOME"],
        env={**os.environ, "COLUMNS": "100", **(env or {})},
        timeout=120,
    )


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))
    return path


class User:
    """Answers every consent question the same way."""

    def __init__(self, action, content=None):
        self.action = action
        self.content = {"allow": True} if content is None else content
        self.questions = []

    async def __call__(self, context, params):
        self.questions.append(params.message)
        return ElicitResult(action=self.action, content=self.content if self.action == "accept" else None)


class Agent:
    def __init__(self, client):
        self.client = client

    async def call(self, tool_name, /, **arguments):
        result = await self.client.call_tool(tool_name, arguments)
        assert not result.is_error, result.content[0].text
        assert len(result.content[0].text) < 8000
        assert len(json.dumps(result.structured_content, ensure_ascii=False)) < 8000
        return result.structured_content

    async def failure(self, tool_name, /, **arguments):
        result = await self.client.call_tool(tool_name, arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text

    async def read(self, path):
        return (await self.client.read_resource(f"schema-auditor://{path}")).contents[0].text


@asynccontextmanager
async def auditor(*flags, era="2026-07-28", user=None, cwd=None, env=None, **options):
    """The real server in a subprocess, under the test's scratch home folder."""
    env = {"SCHEMA_AUDITOR_SYSTEM_ROOT": os.environ["HOME"], **(env or {})}
    process = StdioServerParameters(
        command=AUDITOR[0], args=[*AUDITOR[1:], "serve", *flags], cwd=cwd or os.environ["HOME"], env=env
    )
    async with Client(
        process, mode=ERAS[era], elicitation_callback=user, read_timeout_seconds=120, **options
    ) as client:
        yield Agent(client)


def rules_in(answer, severity=None):
    return {group["rule"] for group in answer.get("findings", []) if severity in (None, group["severity"])}
