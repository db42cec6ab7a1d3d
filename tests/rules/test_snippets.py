"""Runs each rule's Pydantic and Zod advice on the real libraries, and checks that it cures the fault."""

import datetime
import enum
import json
import subprocess
import sys
import types
import typing
from pathlib import Path

import mcp.types
import pydantic
import pytest
from mcp import Client
from mcp.server import MCPServer, mcpserver
from mcp.server.mcpserver.exceptions import ToolError
from pydantic.json_schema import SkipJsonSchema

from schema_auditor.model.catalog import Catalog
from schema_auditor.model.observation import Observation
from schema_auditor.rules.cases import tool
from schema_auditor.rules.declare import all_rules
from tests.rules.test_declarations import issues_of
from tests.support.published import FOLDER, needs_node

# Later entries win, so `Annotated` and `Literal` are typing's and `Field` is Pydantic's.
IN_SCOPE = {
    **{
        name: getattr(module, name)
        for module in (mcp.types, mcpserver, typing, enum)
        for name in module.__all__
    },
    **{name: getattr(pydantic, name) for name in pydantic.__all__ if not name.islower()},
    "field_validator": pydantic.field_validator,
    "model_validator": pydantic.model_validator,
    "SkipJsonSchema": SkipJsonSchema,
    "ToolError": ToolError,
    "Path": Path,
    "date": datetime.date,
    "datetime": datetime.datetime,
    "json": json,
    "sys": sys,
}


def rules_with(snippet):
    return [pytest.param(rule, id=rule.id) for rule in all_rules().values() if getattr(rule, snippet)]


def assert_cured(rule, tools):
    assert tools, "the snippet neither defines Args nor registers a tool"
    if rule.on is not Observation:
        assert issues_of(rule, Catalog(tools)) == []


@pytest.mark.anyio
@pytest.mark.parametrize("rule", rules_with("pydantic"))
async def test_pydantic_snippet_cures_its_rule(rule, monkeypatch):
    # Pydantic resolves a model's annotations through the module that it was defined in.
    module = types.ModuleType("snippet")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    server = MCPServer("billing")
    vars(module).update(IN_SCOPE, server=server)
    exec(rule.pydantic, vars(module))

    async with Client(module.server) as client:
        listed = (await client.list_tools()).tools
    tools = [found.model_dump(mode="json", by_alias=True, exclude_none=True) for found in listed]
    if not tools and hasattr(module, "Args"):
        tools = [tool(inputSchema=module.Args.model_json_schema())]
    assert_cured(rule, tools)


@pytest.fixture(scope="module")
def zod_results():
    snippets = {rule.id: rule.zod for rule in all_rules().values() if rule.zod}
    finished = subprocess.run(
        ["node", str(FOLDER / "run_zod_snippets.mjs")],
        input=json.dumps({"snippets": snippets, "host": tool()}),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
        timeout=60,
    )
    return json.loads(finished.stdout)


@needs_node
@pytest.mark.parametrize("rule", rules_with("zod"))
def test_zod_snippet_cures_its_rule(rule, zod_results):
    assert zod_results[rule.id].get("error") is None
    assert_cured(rule, zod_results[rule.id]["tools"])
