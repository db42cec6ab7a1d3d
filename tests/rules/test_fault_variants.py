"""A reported fault is found wherever it lies, and however many tools repeat it."""

import pytest

from schema_auditor import audit
from schema_auditor.model.json_value import MISSING, is_within
from schema_auditor.rules.cases import param, tool

AT = "/inputSchema/properties/payer"
TEXT = param()
LIST = param("array", items=TEXT)


def closed(**properties):
    return param("object", properties=properties, required=list(properties), additionalProperties=False)


PLACES = {
    f"{AT}/properties/bank/properties/note": lambda part: tool({"payer": closed(bank=closed(note=part))}),
    f"{AT}/items": lambda part: tool({"payer": param("array", items=part)}),
    f"{AT}/anyOf/0": lambda part: tool({"payer": {"anyOf": [part, param("boolean")]}}),
    "/inputSchema/$defs/Payer/properties/note": lambda part: tool(
        {"payer": {"$ref": "#/$defs/Payer"}}, {"$defs": {"Payer": closed(note=part)}}
    ),
}
PAYER = closed(name=TEXT)
UNTYPED_PAYER = param(MISSING, properties={"name": TEXT}, required=["name"])
FAULTS = [
    ("anthropic", param("number", minimum=0, exclusiveMinimum=True), param("number"), "/exclusiveMinimum"),
    ("anthropic", param(required=True), TEXT, "/required"),
    ("anthropic", param("integer", maximum=2**64 - 1), param("integer"), "/maximum"),
    ("anthropic-strict", PAYER | {"additionalProperties": True}, PAYER, "/additionalProperties"),
    ("anthropic-strict", UNTYPED_PAYER, PAYER, "/additionalProperties"),
    ("codex", True, TEXT, ""),
    ("gemini", True, TEXT, ""),
    ("gemini", {}, TEXT, ""),
    ("gemini", {"anyOf": [{}, {"type": "null"}]}, {"anyOf": [TEXT, {"type": "null"}]}, "/anyOf/0"),
    ("gemini", LIST | {"properties": {"name": TEXT}}, LIST, "/properties"),
    ("gemini", UNTYPED_PAYER, UNTYPED_PAYER | {"type": "object"}, "/properties"),
    ("openai", param("array"), LIST, "/items"),
    ("openai", param(pattern=r"^\p{L}+$"), TEXT, "/pattern"),
    ("openai-strict", PAYER | {"propertyNames": TEXT}, PAYER, "/propertyNames"),
    ("openai-strict", PAYER | {"patternProperties": {"^x-": TEXT}}, PAYER, "/patternProperties"),
]


def serious(definition, copies, client):
    tools = [definition | {"name": f"get_invoice_{number}"} for number in range(copies)]
    findings = audit(tools, clients=[client]).findings
    return {(found.rule, found.pointer) for found in findings if found.severity != "info"}


@pytest.mark.parametrize("copies", [1, 6])
@pytest.mark.parametrize(("client", "broken", "repaired", "within"), FAULTS)
def test_fault_is_found_in_each_place(client, broken, repaired, within, copies):
    for place, build in PLACES.items():
        gained = serious(build(broken), copies, client) - serious(build(repaired), copies, client)
        assert any(is_within(place + within, pointer) for _, pointer in gained), place
