from collections.abc import Iterator
from itertools import islice

from schema_auditor.analysis.params import Param, Shape
from schema_auditor.analysis.views import Tool
from schema_auditor.analysis.wording.words import singular, split_identifier
from schema_auditor.data.lists import word_set
from schema_auditor.model.finding import Issue
from schema_auditor.model.json_value import as_text, is_number
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO, WARNING
from schema_auditor.rules.authorities import ANTHROPIC, OPENAI
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.issues import gathered, paths_of
from schema_auditor.rules.schema._prose import identifiers_in, told
from schema_auditor.rules.schema._roles import is_conventional_letter, is_limit, own_params, resource_kind

_MOST_FIELDS = 30
_CONVENTIONAL = word_set("""
    page cursor offset owner repo username password host hostname port namespace timezone latitude longitude
    pid skip
""")
_PLAIN_TEXT = word_set(
    "query sql url uri email title text content message description comment prompt body note command "
    "source destination"
)
_QUALIFIED = word_set("id ids name names number slug ms seconds minutes days bytes")


@rule(
    id="param-undescribed",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[ANTHROPIC, OPENAI, "https://github.com/mick-gsk/drift/issues/110"],
    yields_to=("schema-invalid",),
    bad=[
        Case(tool({"min_total": {"type": "number"}}), at="/inputSchema/properties/min_total/description"),
        Case(
            tool({"payer": {"type": "string"}, "period": {"type": "string", "title": "Period"}}),
            at="/inputSchema/properties",
            why="One finding names them all.",
        ),
        Case(
            tool(
                {"payer": {"type": "string"}}, description="Gets invoices.\n\nArgs:\n    payer: A legal name."
            ),
            at="/inputSchema/properties/payer/description",
            why="Only info, since the tool's description explains it.",
        ),
    ],
    good=[
        Case(
            tool({"payer": {"$ref": "#/$defs/Name"}}, {"$defs": {"Name": param()}}),
            why="Its type is described.",
        ),
        Case(
            tool({"payer": {"anyOf": [param("object"), {"type": "string"}]}}),
            why="Its main branch is described.",
        ),
        Case(tool({"codes": {"type": "array", "items": param()}}), why="Its items are described."),
        Case(
            tool({"payer": param("object", properties={"name": {"type": "string"}})}),
            why="A field of a described object speaks for itself.",
        ),
    ],
    pydantic='class Args(BaseModel):\n    min_total: float = Field(description="In euros, with tax.")',
    zod='const Args = z.object({ min_total: z.number().describe("In euros, with tax.") });',
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """Parameters have no description.

    Why: A name and a type do not give the unit, the format or where a value comes from, so the model guesses.

    Fix: Describe each one with what its name does not say: unit, format, an example, or the tool that
    supplies the value.

    Limits: It is info where the tool's description explains them, or where the name and schema leave
    little doubt (an enum, paging, a path, `project_id`, `timeout_ms`). Fields inside another parameter are
    left alone, unless that parameter only wraps the arguments, and so is a deprecated tool.
    """
    bare = [found for found in _offered(tool) if not _is_described(found)]
    if not bare or tool.description.lstrip("[(*").lower().startswith("deprecated"):
        return
    mentioned = identifiers_in(tool.description)
    unexplained = [
        found
        for found in bare
        if found not in told(tool) and found.name not in mentioned and not _is_evident(found)
        if not _is_the_subject(found, tool)
    ]
    named = unexplained or bare
    places = [found.node.at("description") for found in named]
    if unexplained:
        yield gathered(places, f"No description for {paths_of(named)}.")
    else:
        message = f"No description in the schema for {paths_of(named)}, though the meaning can be worked out."
        yield gathered(places, message, INFO)


def _offered(tool: Tool) -> list[Param]:
    """The top-level parameters, or the fields of an object that is the only one."""
    params = own_params(tool)
    top = [found for found in params if found.depth == 1]
    is_wrapped = len(top) == 1 and top[0].properties and not top[0].node.schema.get("description")
    return [found for found in params if found.depth == 2] if is_wrapped else top


def _is_described(found: Param) -> bool:
    has_no_fields = found.get("properties") == {} and found.get("additionalProperties") is False
    if found.description or found.holder("const") or has_no_fields:
        return True
    title = as_text(found.node.schema.get("title"))
    if not set(split_identifier(title)) <= set(split_identifier(found.name)) and " " in title:
        return True
    inner = found.inner("items") or found
    if inner.description or any(variant.description for variant in inner.variants):
        return True
    fields = [nodes for nodes in islice(inner.properties.values(), _MOST_FIELDS) if nodes]
    return bool(fields) and all(Shape(nodes).description for nodes in fields)


def _is_the_subject(found: Param, tool: Tool) -> bool:
    """Named for what the tool acts on, as `start_cell` of `merge_cells`. A date still needs its format."""
    noun = singular("".join(split_identifier(found.name)[-1:]))
    is_named = noun in map(singular, split_identifier(tool.name)) and noun not in ("date", "day", "time")
    return is_named and found.types == {"string"}


def _is_evident(found: Param) -> bool:
    inner = found.inner("items") or found
    *qualifiers, noun = split_identifier(found.name) or ("",)
    has_fields = any(shape.properties for shape in (inner, *inner.variants))
    if inner.holder("enum") or inner.holder("format") or has_fields or is_conventional_letter(found):
        return True
    if found.types == {"boolean"}:
        return bool(qualifiers)
    if found.types == {"integer"} and (is_number(found.get("default")) or qualifiers[:1] == ["max"]):
        return bool(qualifiers)
    if found.types == {"array"} and qualifiers[:1] in (["include"], ["exclude"], ["extra"]):
        return True
    if noun in _QUALIFIED:
        return bool(found.types) and (bool(qualifiers) or noun in ("id", "name"))
    is_plain_text = noun in _PLAIN_TEXT or resource_kind(found.name) == "path"
    return is_limit(found.name) or noun in _CONVENTIONAL or (is_plain_text and found.types == {"string"})
