from schema_auditor.clients.known.openai_strict import LONG_ENUM_VALUES
from schema_auditor.rules.clients._declare import *

_AMOUNTS = {
    Fault.SCHEMA_PROPERTIES: "properties",
    Fault.SCHEMA_LEVELS: "levels of nesting",
    Fault.SCHEMA_CHARACTERS: "characters in names and enum values",
    Fault.SCHEMA_ENUM_VALUES: "enum values",
    Fault.LONG_ENUM_CHARACTERS: "characters in one long enum",
}


@client_rule(
    *_AMOUNTS,
    id="strict-schema-too-large",
    on=Tool,
    bad=[Case(tool({"year": param("integer", enum=list(range(1001)))}), at="/inputSchema")],
    good=[Case(tool({"year": param("integer", enum=list(range(12)))}))],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A schema is past one of the size limits of OpenAI's strict mode.

    Why: It caps properties, nesting, enum values and their characters, and refuses the request past any.

    Fix: Split the tool, or replace a huge enum with a string and a tool that looks its values up.
    """
    for fault, amount in _measure(tool).items():
        if facts := hurt_by(fault, amount):
            yield Issue(
                "/inputSchema",
                f"The schema has {amount:,} {_AMOUNTS[fault]}.",
                clients=facts,
                key=key_of(fault),
            )


def _measure(tool: Tool) -> dict[Fault, int]:
    def values(keyword: str) -> list[Json]:
        return [node.schema[keyword] for node in tool.input_nodes if keyword in node.schema]

    properties = [name for table in values("properties") for name in as_object(table)]
    definitions = [name for keyword in DEFINITIONS for table in values(keyword) for name in as_object(table)]
    enums = list(map(as_list, values("enum")))
    return {
        Fault.SCHEMA_PROPERTIES: len(properties),
        Fault.SCHEMA_LEVELS: tool.params[-1].depth if tool.params else 0,
        Fault.SCHEMA_CHARACTERS: sum(map(_characters, (properties, definitions, values("const"), *enums))),
        Fault.SCHEMA_ENUM_VALUES: sum(map(len, enums)),
        Fault.LONG_ENUM_CHARACTERS: max(
            (_characters(enum) for enum in enums if len(enum) > LONG_ENUM_VALUES), default=0
        ),
    }


def _characters(values: list[Json]) -> int:
    return sum(len(value) for value in values if isinstance(value, str))
