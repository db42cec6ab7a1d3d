from schema_auditor.analysis.text.lexicon.verbs import WRITES
from schema_auditor.rules.prelude import *

_KINDS = {"array": "a list", "object": "an object", "boolean": "true or false", "number": "a number"}
_WRITTEN_AS_TEXT = (
    r"string|\bjson|yaml|\bhex|\b0x|\bwei\b|separat|\bper line|<DELIMITED>"
    r'|\by/n\b|\byes\b|"(?!true|false)\w|"true".*"false"|"false".*"true"|\w,\w'
)
_OF_ANY_SIZE = r"^\w*(?:amount|balance)|\b(?:shares|supply|votes)\b"
_ANY_JSON = r"^(?!.*(?:byte|encoded|array|list)).*\bjson\b"
_FOR_RAW_MESSAGE = "Declare the real type. In Go, use `map[string]any` in place of `json.RawMessage`."
_AT = "/inputSchema/properties/"
_BYTE = {"type": "integer", "minimum": 0, "maximum": 255}


@rule(
    id="type-contradicted",
    on=Tool,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[VALIDATION],
    yields_to=("json-in-string", "choices-only-in-prose"),
    weight=2,
    bad=[
        Case(tool({"tags": param(description="A list of tags.")}), at=f"{_AT}tags"),
        Case(tool({"copies": param(description="How many to print.")}), at=f"{_AT}copies"),
        Case(tool({"has_notes": param()}), at=f"{_AT}has_notes"),
        Case(tool({"limit": param()}), at=f"{_AT}limit"),
        Case(tool({"extras": param("array", "Any JSON object.", items=_BYTE)}), at=f"{_AT}extras"),
    ],
    good=[
        Case(tool({"tags": param(description="A list of tags, separated by commas.")})),
        Case(tool({"is_paid": param(description="Whether it is paid (Y/N).")}), why="It says what to write."),
        Case(tool({"block": param(description="Integer block number, in hex.")}), why="It is text."),
        Case(tool({"blob": param("array", "The bytes of a JSON file.", items=_BYTE)})),
        Case(tool({"rgb": param("array", "A JSON array of red, green and blue.", items=_BYTE)})),
    ],
    pydantic="class Args(BaseModel):\n    tags: list[str]\n    has_notes: bool = False",
    zod="const Args = z.object({ tags: z.array(z.string()), has_notes: z.boolean().default(false) });",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A parameter is a string or bytes, though its text or name calls for a list, object, number or flag.

    Why: A model that follows the description is refused, and one that follows the type must guess how to
    write the value.

    Fix: Declare the real type. If it must stay a string, show how the value is written.

    Limits: An amount is a doubt, as it may be a string to keep all of its digits.
    """
    for found in filter(is_free_text, own_params(tool)):
        said = claims_about(found, tool)
        kind = said.type or _kind_by_name(found.name, tool)
        if kind and not lexicon.search(_WRITTEN_AS_TEXT, said.text):
            message = f"{quote(found.path)} stands for {_KINDS[kind]}, but is typed as a string."
            may_be_huge = kind == "number" and lexicon.search(_OF_ANY_SIZE, f"{found.name} {said.text}")
            yield Issue(found.pointer, message, confidence="low" if may_be_huge else "medium")
    for found in own_params(tool):
        if "array" in found.types and _holds_bytes(found) and lexicon.search(_ANY_JSON, found.description):
            message = f"{quote(found.path)} stands for JSON, but is typed as a list of bytes."
            yield Issue(found.pointer, message, _FOR_RAW_MESSAGE, confidence="medium")


def _holds_bytes(found: Param) -> bool:
    items = found.inner("items")
    return items is not None and (items.get("minimum"), items.get("maximum")) == (0, 255)


def _kind_by_name(name: str, tool: Tool) -> str | None:
    if split_identifier(name)[:-1][:1] in (("is",), ("has",), ("should",)):
        return "boolean"
    # What a writer calls a limit is a setting, such as a rate.
    return "number" if is_limit(name) and name_action(tool).effect not in WRITES else None
