"""A tool as OpenAI's models read it: a TypeScript-like declaration.

After openai/harmony (src/encoding.rs) and hmarr/openai-chat-tokens, adjusted to public recordings.
"""

import json
from urllib.parse import unquote

from schema_auditor.analysis.schema.keywords import TYPESCRIPT_SCALARS
from schema_auditor.analysis.views import Tool
from schema_auditor.model.json_value import Json, JsonObject, as_list, as_object, as_text, compact, lookup

_CONSTRAINTS = frozenset(
    {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
    | {"minLength", "maxLength", "minItems", "maxItems", "format", "pattern"}
)
# References can nest so that inlining them is exponential.
_MOST_GROWTH = 20
_MOST_LEVELS = 60


class Declaration:
    def __init__(self, tool: Tool) -> None:
        self._root = as_object(tool.fields.get("inputSchema"))
        self._room = _MOST_GROWTH * len(json.dumps(self._root))
        self.description = _comment(tool.description)
        root, inside = self._resolved(self._root, ("#",))
        self.parameters = self._properties(root, inside, 0)
        body = "".join(self.parameters.values())
        arguments = f"_: {_notes(root)}{{\n{body}}}" if body else ""
        self.text = f"{self.description}type {tool.name} = ({arguments}) => any;\n\n"

    def _properties(self, schema: JsonObject, inside: tuple[str, ...], level: int) -> dict[str, str]:
        required = {name for name in as_list(schema.get("required")) if isinstance(name, str)}
        lines = {}
        for name, declared in as_object(schema.get("properties")).items():
            member, within = self._resolved(declared, inside)
            mark = "" if name in required else "?"
            default = f" // default: {_plain(member['default'])}" if "default" in member else ""
            lines[name] = f"{_notes(member)}{name}{mark}: {self._type(member, within, level + 1)},{default}\n"
        return lines

    def _type(self, declared: Json, inside: tuple[str, ...], level: int) -> str:
        schema, inside = self._resolved(declared, inside)
        if level > _MOST_LEVELS:
            return "any"
        if values := as_list(schema.get("enum")) or ([schema["const"]] if "const" in schema else []):
            return " | ".join(json.dumps(value, ensure_ascii=False) for value in values)
        for keyword, joint in (("anyOf", " | "), ("oneOf", " | "), ("allOf", " & ")):
            if (branches := as_list(schema.get(keyword))) and "properties" not in schema:
                return joint.join(self._type(branch, inside, level + 1) for branch in branches)
        kinds = as_list(schema.get("type")) or [
            schema.get("type", "object" if "properties" in schema else "")
        ]
        return " | ".join(
            self._kind(kind, schema, inside, level) for kind in dict.fromkeys(map(as_text, kinds))
        )

    def _kind(self, kind: str, schema: JsonObject, inside: tuple[str, ...], level: int) -> str:
        if kind == "array":
            return self._type(schema.get("items"), inside, level + 1) + "[]"
        if kind == "object":
            body = "".join(self._properties(schema, inside, level).values())
            return f"{{\n{body}}}" if body else "object"
        return TYPESCRIPT_SCALARS.get(kind, "any")

    def _resolved(self, declared: Json, inside: tuple[str, ...]) -> tuple[JsonObject, tuple[str, ...]]:
        """The schema with its reference inlined, and the references that it now lies inside."""
        schema = as_object(declared)
        reference = as_text(schema.get("$ref"))
        if not reference.startswith("#") or reference in inside or self._room <= 0:
            return schema, inside
        target = as_object(lookup(self._root, unquote(reference[1:])))
        self._room -= len(json.dumps(target))
        siblings = {keyword: value for keyword, value in schema.items() if keyword != "$ref"}
        return target | siblings, (*inside, reference)


def _notes(schema: JsonObject) -> str:
    constraints = {keyword: value for keyword, value in schema.items() if keyword in _CONSTRAINTS}
    notes = as_text(schema.get("title")), as_text(schema.get("description")), _plain(constraints or "")
    return "".join(map(_comment, notes))


def _comment(text: str) -> str:
    return "".join(f"// {line}\n" for line in text.split("\n") if line.strip())


def _plain(value: Json) -> str:
    return value if isinstance(value, str) else compact(value)
