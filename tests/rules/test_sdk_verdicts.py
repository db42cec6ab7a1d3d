"""Holds the `sdk-typescript` and `sdk-python` verdicts to both major versions of each real client."""

import json
import subprocess
import sys

import pytest

from schema_auditor.model.catalog import Catalog, ServerInfo, Wire
from schema_auditor.model.json_value import MISSING
from schema_auditor.model.observation import Observation, ProbeLog
from schema_auditor.rules.cases import param, tool
from schema_auditor.sources.probe.conformance import result_malformation
from tests.support.audits import judged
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
    "output id keyword": returning({"note": param(id="Note")}),
    "output id keyword, unused": returning(**{"$defs": {"Note": param(id="Note")}}),
    "output id keyword in content": returning({"note": param(contentSchema=param(id="Note"))}),
    "output property named id": returning({"id": param()}),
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


def sent_as(header, type="string"):
    return param(type) | {"x-mcp-header": header}


MODERN = "2026-07-28"
COMPLETE = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
MODERN_TOOLS = {
    "sound": tool(),
    "null title": tool(title=None),
    "no root type": tool(inputSchema={"properties": {}}),
    "output root array": tool(outputSchema={"type": "array"}),
    "nested header": tool({"payer": param("object", properties={"region": sent_as("Region")})}),
    "empty header": tool({"region": sent_as("")}),
    "header with a space": tool({"region": sent_as("Billing Region")}),
    "header on a number": tool({"region": sent_as("Region", "number")}),
    "header on a type list": tool({"region": sent_as("Region", ["string", "null"])}),
    "header twice": tool({"region": sent_as("Region"), "zone": sent_as("region")}),
    "header in items": tool({"regions": param("array", items=sent_as("Region"))}),
}
ODD_PAGE_FIELDS = {
    "resultType": [MISSING, None, "done"],
    "ttlMs": [MISSING, None, -1, 1.5, "5", "soon"],
    "cacheScope": [MISSING, None, "shared"],
    "nextCursor": [None, 2],
}


def legacy(altered):
    return {
        "initialize": {
            "protocolVersion": "2025-11-25",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "billing", "version": "1"},
        },
        "tools/list": {"tools": [SOUND, altered]},
        "tools/call": {"content": [], "structuredContent": {}},
    }


def modern(altered, **fields):
    page = {key: value for key, value in (COMPLETE | fields).items() if value is not MISSING}
    return {
        "server/discover": COMPLETE | {"supportedVersions": [MODERN], "capabilities": {"tools": {}}},
        "tools/list": page | {"tools": [SOUND, altered]},
        "tools/call": {"resultType": "complete", "content": [], "structuredContent": []},
    }


TEXT = {"type": "text", "text": "Paid."}
RESULTS = {
    "no content": {"toolResult": "Paid."},
    "content as text": {"content": "Paid."},
    **{f"isError {flag}": {"content": [TEXT], "isError": flag} for flag in ("true", None)},
    **{f"structured {value}": {"content": [TEXT], "structuredContent": value} for value in ([], None)},
    "unknown block": {"content": [{"type": "json", "json": {}}]},
    "text as an object": {"content": [TEXT | {"text": {}}]},
    "null annotations": {"content": [TEXT | {"annotations": None}]},
    "data URI": {
        "content": [{"type": "image", "data": "data:image/png;base64,AA==", "mimeType": "image/png"}]
    },
    "wrong media type": {"content": [{"type": "image", "data": "iVBORw0KGgo=", "mimeType": "image/jpeg"}]},
    "empty resource": {"content": [{"type": "resource", "resource": {"uri": "billing://terms"}}]},
}
HANDSHAKES = {
    **{
        f"capabilities {value}": {"capabilities": value}
        for value in ([], {"tools": []}, {"tools": True}, {"tools": None}, {"tools": {"listChanged": None}})
    },
    "no tools capability": {"capabilities": {}},
    "logging as a list": {"capabilities": {"tools": {}, "logging": []}},
    "null experimental": {"capabilities": {"tools": {}, "experimental": None}},
    **{f"instructions {value}": {"instructions": value} for value in (None, ["Be brief."])},
    **{
        f"serverInfo {value}": {"serverInfo": value}
        for value in (
            None,
            {"name": "a"},
            {"name": "a", "version": 1},
            {"name": "a", "version": "1", "title": None},
        )
    },
}
CLOSED_TUPLE = returning({"span": param("array", prefixItems=[param()], items=False)})
LEGACY_SERVERS = {
    **{name: legacy(altered) for name, altered in TOOLS.items()},
    **{name: legacy(tool()) | {"tools/call": result} for name, result in RESULTS.items()},
    **{
        name: legacy(tool()) | {"initialize": legacy(tool())["initialize"] | fields}
        for name, fields in HANDSHAKES.items()
    },
    "closed tuple": legacy(CLOSED_TUPLE)
    | {"tools/call": {"content": [], "structuredContent": {"span": ["a"]}}},
}
MODERN_SERVERS = {name: modern(altered) for name, altered in MODERN_TOOLS.items()} | {
    f"{field} {'missing' if value is MISSING else value}": modern(tool(), **{field: value})
    for field, values in ODD_PAGE_FIELDS.items()
    for value in values
}
MODERN_SERVERS["result with no resultType"] = modern(tool()) | {"tools/call": {"content": [TEXT]}}
TYPESCRIPT_1, TYPESCRIPT_2 = (["node", FOLDER / "list_and_call.mjs", version] for version in "12")
PYTHON_1, PYTHON_2 = ([python, FOLDER / "list_and_call.py"] for python in (SDK1_PYTHON, sys.executable))


def real_verdicts(servers, commands):
    """The worse of the versions' outcomes, for each server."""
    script = json.dumps(list(servers.values()))
    runs = [json.loads(subprocess.check_output(command, input=script, text=True)) for command in commands]
    worst = (max(outcomes, key=list(VERDICTS).index) for outcomes in zip(*runs, strict=True))
    return dict(zip(servers, map(VERDICTS.get, worst), strict=True))


def our_verdict(server, client):
    revision, page = MODERN if "server/discover" in server else None, server["tools/list"]
    kind, fault = result_malformation(server["tools/call"], revision)
    call = Observation(1, "get_invoice", {}, malformed=kind, malformation=fault)
    wire = Wire(server["server/discover" if revision else "initialize"], pages=(page,))
    subject = Catalog(page["tools"], ServerInfo(revision=revision), wire=wire, probe=ProbeLog((call,)))
    return next(row.verdict.value for row in judged(subject).clients if row.client == client)


@pytest.mark.parametrize(
    ("client", "servers", "commands"),
    [
        pytest.param("sdk-typescript", LEGACY_SERVERS, [TYPESCRIPT_1, TYPESCRIPT_2], marks=needs_node),
        pytest.param("sdk-typescript", MODERN_SERVERS, [TYPESCRIPT_2], marks=needs_node),
        pytest.param("sdk-python", LEGACY_SERVERS, [PYTHON_1, PYTHON_2], marks=needs_sdk1),
        ("sdk-python", MODERN_SERVERS, [PYTHON_2]),
    ],
)
def test_verdicts_match_the_real_clients(client, servers, commands):
    ours = {name: our_verdict(server, client) for name, server in servers.items()}
    assert ours == real_verdicts(servers, commands)
