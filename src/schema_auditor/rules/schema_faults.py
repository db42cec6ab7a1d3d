"""Puts a meta-schema fault into words, and says which clients it hurts."""

from schema_auditor.analysis.schema.metaschema import Draft, Invalidity, faults_of
from schema_auditor.clients.facts import ClientFacts, worst_each
from schema_auditor.clients.known import claude_code, codex
from schema_auditor.rules.schema_repairs import is_misplaced
from schema_auditor.rules.spec._prelude import *

# Ajv, which the TypeScript SDK compiles output schemas with, does not look at these.
_IGNORED_BY_AJV = frozenset(
    {"title", "description", "examples", "deprecated", "readOnly", "writeOnly", "$comment", "$schema"}
)
# The JSON types that a converter can read, whether or not the value is valid.
_KINDS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("required", "items", *COMBINATORS), list),
    "type": (str, list),
    "minItems": int,
}


def describe(fault: Invalidity) -> tuple[str, str | None]:
    """A message, and a hint where the mistake is a well-known one."""
    keyword, value = fault.keyword, fault.value
    if is_misplaced(fault):
        message = f"The keyword {quote(fault.member)} is inside `properties`, where it reads as a parameter."
        return message, "Move the keyword up one level, beside `properties`."
    if fault.member is not None:
        return f"{quote(fault.member)} in `{keyword}` is {quote(value)}, not {fault.expected}.", None
    message = f"`{keyword}` of {quote(fault.node.label)} is {quote(value, 40)}, not {fault.expected}."
    if keyword == "type":
        return message, "Use string, integer, number, boolean, array, object or null."
    if keyword == "required" and isinstance(value, bool):
        return message, "Remove the flag, and list required names in the enclosing object's `required`."
    if keyword.startswith("exclusiveM") and isinstance(value, bool):
        return message, f"Give `{keyword}` the bound itself, or have the generator target 2020-12."
    if keyword == "items" and isinstance(value, list):
        return message, "Give `items` one schema. For a tuple, use named properties or add `prefixItems`."
    return message, None


def clients_hurt(tool: Tool, fault: Invalidity) -> ClientFacts:
    by_field = _input_faults if fault.node.index is tool.input else _output_faults
    return worst_each(hurt_by_any(by_field(tool, fault)), _envelope_facts(fault), _converter_facts(fault))


def _envelope_facts(fault: Invalidity) -> ClientFacts:
    """The SDKs check the root's `properties` and `required` while they read the list."""
    value, field = fault.value, fault.node.index.field
    if fault.node.parent or fault.keyword not in ("properties", "required"):
        return ()
    if fault.member is not None:
        if str(value).lower() in ("true", "false", "1", "0"):
            return hurt_by(Fault.PROPERTY_COERCIBLE, field)
        return hurt_by(Fault.PROPERTY_IS_LIST if isinstance(value, list) else Fault.PROPERTY_MALFORMED, field)
    if fault.keyword == "required" and is_text_list(value):
        return ()
    return hurt_by_value(value, f"{field}/{fault.keyword}")


def _converter_facts(fault: Invalidity) -> ClientFacts:
    """A client that rewrites the input schema for a model API throws on some of what it cannot read."""
    value = fault.value
    if fault.node.index.field != "inputSchema" or fault.node.negated:
        return ()
    if fault.member is not None:
        return hurt_by(Fault.SUBSCHEMA_MALFORMED, "null" if value is None else "other")
    if value is None and fault.keyword == "required" and fault.node.schema.get("properties"):
        return hurt_by(Fault.KEYWORD_MALFORMED, "required:null")
    is_readable = value is None or isinstance(value, _KINDS.get(fault.keyword, ()))
    return () if is_readable else hurt_by(Fault.KEYWORD_MALFORMED, fault.keyword)


def _input_faults(tool: Tool, fault: Invalidity) -> Iterator[Fault]:
    if fault.pointer in faults_of(tool, "inputSchema", Draft.V7):
        yield Fault.INVALID_DRAFT_07
    elif fault.keyword == "items":
        yield Fault.ITEMS_LIST
    if fault.pointer in faults_of(tool, "inputSchema", Draft.V2020):
        yield Fault.INVALID_2020
        if claude_code.refuses(fault):
            yield Fault.INVALID_2020_AS_DECLARED
        if fault.keyword in ("items", "properties"):
            yield Fault.NOT_A_SCHEMA
        if codex.cannot_parse(fault):
            yield Fault.UNPARSABLE


def _output_faults(tool: Tool, fault: Invalidity) -> Iterator[Fault]:
    yield Fault.OUTPUT_INVALID
    # SDK 1 compiles as draft-07, and checks little more than the JSON type of a keyword's value.
    is_out_of_range = is_number(fault.value) and fault.keyword.startswith(("min", "max", "multipleOf"))
    is_refused_earlier = not fault.node.parent and fault.keyword in ("properties", "required")
    if fault.keyword in _IGNORED_BY_AJV or fault.member is not None or is_out_of_range or is_refused_earlier:
        return
    if fault.pointer in faults_of(tool, "outputSchema", Draft.V7):
        yield Fault.OUTPUT_UNCOMPILABLE
    elif fault.keyword == "items":
        yield Fault.OUTPUT_ITEMS_LIST
