"""A schema as the TypeScript type that Codex's code mode shows."""

import re
from urllib.parse import unquote

from schema_auditor.analysis.schema.keywords import TYPESCRIPT_SCALARS
from schema_auditor.model.json_value import Json, JsonObject, as_list, as_object, as_text, compact, lookup

_UNKNOWN = "unknown"
_MOST_REFERENCES = 32
_MOST_REPEATS = 2
_MOST_BYTES = 16_000


class _TooLarge(Exception):
    pass


def as_typescript(root: JsonObject) -> str:
    try:
        return _Writer(root).type_of(root, ())
    except (_TooLarge, RecursionError):
        return _UNKNOWN


class _Writer:
    def __init__(self, root: JsonObject) -> None:
        self._root = root
        self._references = 0

    def type_of(self, schema: Json, inside: tuple[str, ...]) -> str:
        """`inside` holds the references that led here."""
        text = "never" if schema is False else self._written(as_object(schema), inside)
        if len(text.encode()) > _MOST_BYTES:
            raise _TooLarge
        return text

    def _written(self, schema: JsonObject, inside: tuple[str, ...]) -> str:
        if "$ref" in schema:
            return self._referred(schema, inside)
        if values := [schema["const"]] if "const" in schema else as_list(schema.get("enum")):
            return " | ".join(map(compact, values))
        # A combinator hides the `type` and `properties` beside it.
        if branches := as_list(schema.get("anyOf")) or as_list(schema.get("oneOf")):
            return " | ".join(self.type_of(branch, inside) for branch in branches)
        if members := [self.type_of(member, inside) for member in as_list(schema.get("allOf"))]:
            return " & ".join(f"({text})" if " | " in text else text for text in members)
        kinds = as_list(schema.get("type")) or [as_text(schema.get("type")) or _implied(schema)]
        return " | ".join(self._of_kind(kind, schema, inside) for kind in dict.fromkeys(map(as_text, kinds)))

    def _referred(self, schema: JsonObject, inside: tuple[str, ...]) -> str:
        reference, parts = as_text(schema["$ref"]), []
        target = lookup(self._root, unquote(reference[1:])) if re.match("#(/|$)", reference) else None
        has_room = inside.count(reference) < _MOST_REPEATS and self._references < _MOST_REFERENCES
        if has_room and isinstance(target, dict | bool):
            self._references += 1
            parts.append(self.type_of(target, (*inside, reference)))
        parts.append(self.type_of({key: value for key, value in schema.items() if key != "$ref"}, inside))
        known = [part for part in parts if part != _UNKNOWN] or [_UNKNOWN]
        return known[0] if len(known) == 1 else " & ".join(f"({part})" for part in known)

    def _of_kind(self, kind: str, schema: JsonObject, inside: tuple[str, ...]) -> str:
        if kind == "object":
            return self._object(schema, inside)
        if kind != "array":
            return TYPESCRIPT_SCALARS.get(kind, _UNKNOWN)
        if "items" in schema:
            return f"Array<{self.type_of(schema['items'], inside)}>"
        members = [self.type_of(member, inside) for member in as_list(schema.get("prefixItems"))]
        return f"[{', '.join(members)}]" if members else "unknown[]"

    def _object(self, schema: JsonObject, inside: tuple[str, ...]) -> str:
        properties = as_object(schema.get("properties"))
        required = set(map(as_text, as_list(schema.get("required"))))
        notes = {name: as_text(as_object(member).get("description")) for name, member in properties.items()}
        lines: list[str] = []
        for name in sorted(properties):
            lines += (f"// {line.strip()}" for line in notes[name].split("\n") if line.strip())
            key = name if re.fullmatch(r"[A-Za-z_$][A-Za-z0-9_$]*", name) else compact(name)
            lines.append(f"{key}{'' if name in required else '?'}: {self.type_of(properties[name], inside)};")
        if (others := schema.get("additionalProperties", not properties)) is not False:
            lines.append(f"[key: string]: {self.type_of(others, inside)};")
        if any(notes.values()):
            return "{\n" + "".join(f"  {line}\n" for line in lines) + "}"
        return f"{{ {' '.join(lines)} }}" if lines else "{}"


def _implied(schema: JsonObject) -> str:
    if not schema.keys().isdisjoint(("properties", "additionalProperties", "required")):
        return "object"
    return "array" if "items" in schema or "prefixItems" in schema else ""
