"""Short ways to probe a mock that answers as a test says."""

import json

import anyio

from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import all_rules
from schema_auditor.sources.probe.run import probe
from tests.support.audits import findings_of

LIMITED = {"limit": param("integer", "The most lines.", maximum=50)}


def probed(target, named=(), arguments=None, timeout=30, **more):
    return anyio.run(lambda: probe(target, named=named, arguments=arguments or {}, timeout=timeout, **more))


def reader(name, properties=None, required=(), **fields):
    return tool(properties, {"required": list(required)}, name=name, **fields)


def says(text, **fields):
    """A mock's step."""
    return {"result": {"content": [{"type": "text", "text": text}], **fields}}


def getter(name, argument, schema=None):
    return reader(name, {argument: schema or param(description="Which one.")}, [argument])


def text_of(listed):
    return says(listed if isinstance(listed, str) else json.dumps(listed))


def calls_to(mock):
    return [entry["params"] for entry in mock.log if entry.get("method") == "tools/call"]


def behaviour(catalog):
    return [found for found in findings_of(catalog) if all_rules()[found.rule].category == "behavior"]
