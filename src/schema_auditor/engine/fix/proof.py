"""Decides whether a fix may be called safe: same values accepted, and the same read by a model."""

from collections.abc import Sequence
from typing import NamedTuple

from schema_auditor.analysis.schema.dialects import as_specified
from schema_auditor.analysis.schema.equivalence import Accepted
from schema_auditor.analysis.schema.index import Node, SchemaIndex
from schema_auditor.analysis.schema.statements import Statement, statements_of
from schema_auditor.analysis.schema.values import identity
from schema_auditor.analysis.views import Tool, derived
from schema_auditor.engine.fix.dead_weight import (
    is_dead_weight,
    mentioned_definitions,
    referrers_into,
    schema_at,
)
from schema_auditor.engine.fix.patches import guards, patched, pointers_to, touched_by
from schema_auditor.model.finding import Fix
from schema_auditor.model.json_value import MISSING, Json, JsonObject, is_within, lookup, split
from schema_auditor.model.text import quote

_UNDECIDED = "It could not be proven that the same values are accepted."
# Spelling these out, or titling an inlined definition, asserts nothing once the prover agrees.
_FREE_TO_ADD = ("title", "enum", "required", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")


class _Meaning(NamedTuple):
    accepted: Accepted
    specified: Accepted
    """By the letter of its dialect. Validators differ, so a fix must hold under both readings."""
    statements: set[Statement]


def vet(tool: Tool, fix: Fix) -> Fix:
    """The fix as it is offered: led by tests that fail on a changed tool, and unsafe unless proven."""
    changes = fix.changes or objection(tool, fix.patch)
    return Fix(fix.title, (*guards(tool.raw, fix.patch), *fix.patch), changes)


def objection(tool: Tool, patch: Sequence[JsonObject]) -> str | None:
    """Why `patch` is not safe, or None once it is proven to be."""
    edits = [operation for operation in patch if operation["op"] != "test"]
    gone = {edit.get("from", edit["path"]) for edit in edits if edit["op"] in ("remove", "move")}
    for definition in mentioned_definitions(tool):
        if not gone.isdisjoint(pointers_to(definition.pointer)):
            return f"It drops the definition {quote(definition.key)}, to which the tool points a model."
    if all(edit["op"] == "remove" for edit in edits):
        removed = set(touched_by(edits))
        if all(lookup(tool.raw, at) is not MISSING and is_dead_weight(tool, at, removed) for at in removed):
            return None
    by_schema: dict[SchemaIndex, list[JsonObject]] = {}
    for edit in edits:
        index, *others = {schema_at(tool, pointer) for pointer in touched_by([edit])}
        if index and not others:
            by_schema.setdefault(index, []).append(edit)
        elif edit["op"] != "remove" or lookup(tool.raw, edit["path"]) is not None:
            return f"It changes {quote('.'.join(split(edit['path'])))}, which clients and models read."
    objections = (_schema_objection(tool, index, own) for index, own in by_schema.items())
    return next(filter(None, objections), None)


def _schema_objection(tool: Tool, index: SchemaIndex, edits: list[JsonObject]) -> str | None:
    """Judges only the subschemas that are edited, so that many small fixes stay cheap."""
    holders = [_holder(index, edit) for edit in edits]
    edited = set(holders)
    parts: dict[Node, list[JsonObject]] = {}
    for edit, holder in zip(edits, holders, strict=True):
        outermost = [node for node in holder.lineage() if node in edited][-1]
        parts.setdefault(outermost, []).append(_relative(edit, outermost))
    if not all(_stands_alone(tool, part) and not _mentions_references(own) for part, own in parts.items()):
        parts = {index.root: [_relative(edit, index.root) for edit in edits]}
    return next(filter(None, (_compare(tool, part, own) for part, own in parts.items())), None)


def _holder(index: SchemaIndex, edit: JsonObject) -> Node:
    """The innermost subschema that holds both ends of an edit."""
    ends = touched_by([edit])
    source, target = (pointer.rpartition("/")[0] for pointer in (ends[0], ends[-1]))
    around = index.holder_of(target).lineage()
    return next((node for node in around if is_within(source, node.pointer)), index.root)


def _relative(edit: JsonObject, base: Node) -> JsonObject:
    return edit | {key: edit[key].removeprefix(base.pointer) for key in ("from", "path") if key in edit}


@derived
def _stands_alone(tool: Tool, part: Node) -> bool:
    """Whether an equivalent of `part` can take its place: no reference leads inside it or out of it."""
    referrers = referrers_into(tool, part.index)
    if referrers is None or _watches_evaluation(tool, part.index) or _mentions_references(part.schema):
        return False
    if any("$schema" in around.schema for around in part.lineage() if around.parent):
        return False
    return len(referrers.get(part.pointer, ())) == len(part.index.uses.get(part, ()))


def _mentions_references(value: Json) -> bool:
    """Errs towards yes: any key or pointer step that starts with `$`."""
    text = identity(value)
    return '"$' in text or "/$" in text


@derived
def _watches_evaluation(tool: Tool, index: SchemaIndex) -> bool:
    """`unevaluated...` depends on how other subschemas are written, not only on what they accept."""
    return any(keyword.startswith("unevaluated") for node in index.nodes for keyword in node.schema)


def _compare(tool: Tool, part: Node, edits: list[JsonObject]) -> str | None:
    before = _original_meaning(tool, part)
    if before is None:
        return _UNDECIDED
    schema = patched(part.schema, edits)
    if schema is MISSING:
        return "It does not apply to this definition."
    after = _meaning(tool, part, schema)
    if after is None:
        return _UNDECIDED
    if lost := before.statements - after.statements:
        return f"It drops or changes a {quote(min(lost).keyword)} that a model reads."
    same = before.accepted.equals(after.accepted)
    if same and (before.specified, after.specified) != (before.accepted, after.accepted):
        same = before.specified.equals(after.specified)
    if not same:
        return _UNDECIDED if same is None else "It changes which values are accepted."
    gained = {statement.keyword for statement in after.statements - before.statements}
    if asserted := gained.difference(_FREE_TO_ADD):
        return f"It adds a {quote(min(asserted))} that a model will rely on."
    return None


@derived
def _original_meaning(tool: Tool, part: Node) -> _Meaning | None:
    return _meaning(tool, part, part.schema)


def _has_loose_reference(index: SchemaIndex) -> bool:
    """Validators overlook one in an unused definition, but clients that inline references do not."""
    referring = (node for node in index.by_pointer.values() if "$ref" in node.schema)
    return any(index.resolve(node, node.schema["$ref"]) is None for node in referring)


def _meaning(tool: Tool, part: Node, schema: Json) -> _Meaning | None:
    """What `schema` means in the place of `part`."""
    if not isinstance(schema, dict):
        return None
    if part.parent:
        # Under its own name, so that a generated title is still known for one.
        label = {"$schema": part.index.dialect} if part.index.dialect else {}
        schema = label | {"properties": {str(part.key): schema}}
    elif part.index is tool.input:
        schema = {"type": "object"} | schema  # Arguments are always an object.
    accepted = Accepted(schema)
    if accepted.index is None or _has_loose_reference(accepted.index):
        return None
    statements = statements_of(accepted.index.root, tool.name)
    if statements is None:
        return None
    index = as_specified(accepted.index)
    specified = accepted if index is accepted.index else Accepted(index.root.schema)
    return _Meaning(accepted, specified, statements)
