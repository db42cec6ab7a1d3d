"""Holds the `sdk-typescript` and `sdk-python` verdicts to both major versions of each real client."""

import json
import subprocess
import sys

from schema_auditor.model.json_value import MISSING
from schema_auditor.rules.cases import param, tool
from tests.support.audits import review_of
from tests.support.published import FOLDER, SDK1_PYTHON, needs_node, needs_sdk1

VERDICTS = {"ok": "works", "call": "tools-dropped", "list": "request-fails"}
SOUND = tool(name="get_payer")
ICON = {"src": "https://example.com/icon.png"}


def returning(properties=None, **keywords):
    return tool(outputSchema={"type": "object", "properties": properties or {}, **keywords})


def labelled(draft):
    return {"$schema": f"http://json-schema.org/{draft}/schema#"}


TOOLS = {
    "sound": returning({"note": param()}),
    "no input schema": tool(inputSchema=MISSING),
    "null input schema": tool(inputSchema=None),
    "no name": tool(name=MISSING),
    "not an object": "get_invoice",
    "no root type": tool(inputSchema={"properties": {}}),
    "root array": tool(inputSchema={"type": "array"}),
    "root type list": tool(inputSchema={"type": ["object", "null"]}),
    "properties a list": tool(schema={"properties": []}),
    "root required true": tool(schema={"required": True}),
    "root required twice": tool({"note": param()}, {"required": ["note", "note"]}),
    "null properties": tool(schema={"properties": None}),
    "null required": tool(schema={"required": None}),
    **{
        f"null {field}": tool(**{field: None})
        for field in ("description", "title", "annotations", "outputSchema", "icons", "_meta")
    },
    "null hint": tool(annotations={"idempotentHint": None}),
    **{f"hint {value!r}": tool(annotations={"readOnlyHint": value}) for value in ("true", 0, "maybe")},
    "annotations a list": tool(annotations=[]),
    "description a number": tool(description=7),
    "unknown task support": tool(execution={"taskSupport": "always"}),
    "icon with no src": tool(icons=[{}]),
    "icon sizes a string": tool(icons=[ICON | {"sizes": "48x48"}]),
    "null icon theme": tool(icons=[ICON | {"theme": None}]),
    "input property true": tool({"note": True}),
    "input property false": tool({"note": False}),
    "output property true": returning({"note": True}),
    "input property a string": tool({"note": "string"}),
    "output property a string": returning({"note": "string"}),
    "empty output schema": tool(outputSchema={}),
    "output root array": tool(outputSchema={"type": "array"}),
    "output properties a list": tool(outputSchema={"type": "object", "properties": []}),
    "output dangling reference": returning({"note": {"$ref": "#/$defs/Note"}}),
    "output nullable with no type": returning({"note": {"nullable": True}}),
    "output Python group": returning({"note": param(pattern="(?P<x>a)")}),
    "output needless escape": returning({"note": param(pattern=r"\_")}),
    "output unknown type": returning({"note": param("str")}),
    "output required flag": returning({"note": param(required=True)}),
    "output boolean bound": returning({"total": param("number", minimum=0, exclusiveMinimum=True)}),
    "output tuple": returning({"span": param("array", items=[param()])}),
    "output negative length": returning({"note": param(maxLength=-1)}),
    "output null description": returning({"note": param(description=None)}),
    **{
        f"output {draft}": returning(**labelled(draft))
        for draft in ("draft-04", "draft-06", "draft-07", "house-style")
    },
    "output unknown format": returning({"note": param(format="postcode")}),
    # These two fail only with a result that breaks them, which a definition does not show.
    "output date-time": returning({"due": param(format="date-time")}),
    "output schema alone": returning(),
    "input dangling reference": tool({"note": {"$ref": "#/$defs/Note"}}),
    "input nested true": tool({"payer": param("object", properties={"note": True})}),
    "input required flag": tool({"note": param(required=True)}),
    "input root anyOf": tool({"note": param()}, {"anyOf": [{"required": ["note"]}]}),
    "space in the name": tool(name="get invoice"),
    "duplicate name": SOUND,
}


def scripted(altered):
    return {
        "initialize": {
            "protocolVersion": "2025-11-25",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "billing", "version": "1"},
        },
        "tools/list": {"tools": [SOUND, altered]},
        "tools/call": {"content": [], "structuredContent": {}},
    }


def real_verdicts(*commands):
    """The worse of the versions' outcomes, for each tool."""
    servers = json.dumps([scripted(altered) for altered in TOOLS.values()])
    runs = [
        json.loads(
            subprocess.run(command, input=servers, stdout=subprocess.PIPE, text=True, check=True).stdout
        )
        for command in commands
    ]
    worst = (max(outcomes, key=list(VERDICTS).index) for outcomes in zip(*runs, strict=True))
    return dict(zip(TOOLS, map(VERDICTS.get, worst), strict=True))


def our_verdicts(client):
    rows = {name: review_of([SOUND, altered]).clients for name, altered in TOOLS.items()}
    return {
        name: next(row.verdict.value for row in found if row.client == client) for name, found in rows.items()
    }


@needs_node
def test_typescript_verdicts_match_the_real_clients():
    commands = (["node", FOLDER / "list_and_call.mjs", version] for version in "12")
    assert our_verdicts("sdk-typescript") == real_verdicts(*commands)


@needs_sdk1
def test_python_verdicts_match_the_real_clients():
    commands = ([python, FOLDER / "list_and_call.py"] for python in (SDK1_PYTHON, sys.executable))
    assert our_verdicts("sdk-python") == real_verdicts(*commands)
