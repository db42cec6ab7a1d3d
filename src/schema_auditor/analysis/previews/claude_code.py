"""Claude Code, from its documentation. The sentence that it writes for a merged union is our guess."""

from schema_auditor.analysis.clients.facts import most_for
from schema_auditor.analysis.index import COMBINATORS, Node
from schema_auditor.analysis.params import Shape
from schema_auditor.analysis.previews.rewrite import Rewrite, begin
from schema_auditor.analysis.schemas.metaschema import Draft, faults_of
from schema_auditor.analysis.views import Tool
from schema_auditor.model.json_value import JsonObject, as_object

CLIENT = "claude-code"


def rewrite(tool: Tool, server_name: str | None) -> Rewrite:
    result = begin(tool, CLIENT, server_name)
    if faults_of(tool, "inputSchema", Draft.V2020):
        result.schema = {"type": "object", "properties": {}}
        result.lose("/inputSchema", "The API refuses the schema, so the tool is resent with no parameters.")
    elif tool.input and (keywords := [key for key in COMBINATORS if key in result.schema]):
        result.schema = merged(tool.input.root)
        result.description = f"{choice_sentence(tool.input.root)} {result.description}".strip()
        for keyword in keywords:
            result.lose(f"/inputSchema/{keyword}", "Its branches were merged into one object.")
    most = most_for(CLIENT, "description-length")
    if len(result.description) > most:
        cut = len(result.description) - most
        result.description = result.description[:most]
        result.lose("/description", f"Its last {cut:,} characters are cut when the tool is loaded upfront.")
    return result


def merged(root: Node) -> JsonObject:
    """The root with no combinator: every branch's properties, and what all of them require."""
    shape = Shape([root])
    forms: dict[str, list[JsonObject]] = {}
    for owner in (shape, *shape.variants):
        for name, nodes in owner.properties.items():
            if nodes and (owner is shape or name not in shape.properties):
                forms.setdefault(name, []).append(
                    {key: value for node in nodes[::-1] for key, value in node.schema.items()}
                )
    properties = as_object(root.schema.get("properties")) | {
        name: _either(listed) for name, listed in forms.items()
    }
    schema = {key: value for key, value in root.schema.items() if key not in COMBINATORS}
    required = sorted(shape.required_names | _required_by_all(shape))
    return (
        schema | {"type": "object", "properties": properties} | ({"required": required} if required else {})
    )


def choice_sentence(root: Node) -> str:
    """Says in prose which groups of parameters the branches of a union require; "" if they agree."""
    shape = Shape([root])
    common = _required_by_all(shape)
    groups = [" and ".join(sorted(variant.required_names - common)) for variant in shape.variants]
    return f"Give {', or '.join(dict.fromkeys(groups))}." if groups and all(groups) else ""


def _required_by_all(shape: Shape) -> frozenset[str]:
    names = [variant.required_names for variant in shape.variants]
    return frozenset.intersection(*names) if names else frozenset()


def _either(forms: list[JsonObject]) -> JsonObject:
    distinct = [form for position, form in enumerate(forms) if form not in forms[:position]]
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}
