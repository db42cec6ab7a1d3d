"""What a model learns from a schema, whichever way its references and wrappers are arranged."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from schema_auditor.analysis.schema.index import COMBINATORS, DEFINITIONS, HOLDS_ANY, Node
from schema_auditor.analysis.schema.values import identity
from schema_auditor.analysis.text.words import split_identifier
from schema_auditor.model.json_value import as_object

_MOST_VISITS = 5_000
# These only arrange a schema or give its types, and what they mean is left to the prover.
_STRUCTURE = {"type", "$ref", "$schema", "$id", "$anchor"} | HOLDS_ANY
_MODEL_WORDS = {"arguments", "args", "input", "output", "params", "request", "schema", "tool"}
_SEPARATORS = r"[\s_]+|(?<=\w)-(?=\w)"


class Statement(NamedTuple):
    route: tuple[str, ...]
    """Leads to the value that it is about."""
    keyword: str
    value: str


def statements_of(start: Node, tool_name: str) -> set[Statement] | None:
    """Every name, constraint and annotation from `start` down; None if references make them too many."""
    statements: set[Statement] = set()
    own: dict[Node, list[tuple[str, str]]] = {}
    pending: list[tuple[Node, tuple[str, ...], tuple[Node, ...]]] = [(start, (), ())]
    for node, route, followed in pending:  # Grows as it is read.
        if node not in own:
            own[node] = list(_own_statements(node, tool_name))
        statements.update(Statement(route, *statement) for statement in own[node])
        if node.target and node.target not in followed:
            pending.append((node.target, route, (*followed, node.target)))
        for child in node.children:
            if child.keyword in COMBINATORS:
                pending.append((child, route, followed))
            elif child.keyword not in DEFINITIONS:
                pending.append((child, (*route, f"{child.keyword}/{child.key}"), followed))
        if len(pending) > _MOST_VISITS or len(statements) > 10 * _MOST_VISITS:
            return None
    return statements


def has_generated_title(node: Node, tool_name: str) -> bool:
    """Whether the title only repeats the name of its property, definition or tool."""
    title = node.schema.get("title")
    if not isinstance(title, str):
        return False
    if node.keyword in DEFINITIONS:
        title = re.sub(r"[][,]", "_", title)  # Pydantic names `Page[Item]` `Page_Item_`.
    if node.parent:
        return isinstance(node.key, str) and _restyles(title, node.key)
    if re.fullmatch("[a-z]+Arguments", title):  # The Python SDK's name for a shared handler, like `wrapper`.
        return True
    is_class_name = title.isascii() and title.isidentifier()
    return _restyles(title, tool_name) or (
        is_class_name and set(split_identifier(title)) <= {*split_identifier(tool_name), *_MODEL_WORDS}
    )


def _restyles(title: str, name: str) -> bool:
    """Differs only in separators, and in capitals that start words: `Price ($)` and `Power mW` say more."""
    if title == name.replace("_", " ").title() and name.isascii():  # As Pydantic writes it.
        return True
    said, named = (re.sub(_SEPARATORS, "", text).casefold() for text in (title, name))
    if said != named:
        return False
    inner_capitals = re.findall(r"(?<=[A-Za-z])[A-Z][a-z]*", title)
    return all(part in name or part.lower() in split_identifier(name) for part in inner_capitals)


def _own_statements(node: Node, tool_name: str) -> Iterator[tuple[str, str]]:
    yield from (("properties", name) for name in as_object(node.schema.get("properties")))
    for keyword, value in node.schema.items():
        if keyword in ("enum", "required", "examples") and isinstance(value, list):
            yield from ((keyword, identity(member)) for member in value)
        elif keyword == "const":
            yield "enum", identity(value)
        elif keyword not in _STRUCTURE and not (keyword == "title" and has_generated_title(node, tool_name)):
            yield keyword, identity(value)
