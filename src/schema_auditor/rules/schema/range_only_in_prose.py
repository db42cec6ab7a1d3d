from collections.abc import Iterator

from schema_auditor.analysis.params import Param
from schema_auditor.analysis.views import Tool
from schema_auditor.data.lists import phrase_list
from schema_auditor.model.finding import Fix, Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.model.text import quote
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.patch import add
from schema_auditor.rules.schema._prose import stated_ceiling, told
from schema_auditor.rules.schema._roles import ceiling_of, is_free_text
from schema_auditor.rules.schema._sources import OPENAI, VALIDATION

_COPIES = "How many to print (1-20)."
_CHARACTERS = ("char", "文字", "字", "个字", "자")
# After a number, these show that it is in another unit than the value.
_UNITS = phrase_list("""
    kb, mb, gb, sec, min, hour, day, week, month, year, word, digit
    秒, 分, 時間, 小时, 日, 天, 年, 桁, 位, 초, 분, 시간
""")


@rule(
    id="range-only-in-prose",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[OPENAI, VALIDATION],
    bad=[
        Case(
            tool({"copies": param("integer", _COPIES)}),
            at="/inputSchema/properties/copies/maximum",
            fixed=tool({"copies": param("integer", _COPIES, maximum=20)}),
        ),
        Case(
            tool({"note": param(description="At most 80 characters.")}),
            at="/inputSchema/properties/note/maxLength",
            fixed=tool({"note": param(description="At most 80 characters.", maxLength=80)}),
        ),
    ],
    good=[
        Case(tool({"depth": param("integer", "Levels to follow (1-3 recommended).")}), why="Only advice."),
        Case(tool({"since": param("integer", "Seconds since 1970-01-01.")}), why="A date is no range."),
        Case(tool({"wait": param("integer", "In seconds, up to 5 minutes.")}), why="Another unit."),
    ],
    pydantic='class Args(BaseModel):\n    copies: int = Field(ge=1, le=20, description="From 1 to 20.")',
    zod='const Args = z.object({ copies: z.int().min(1).max(20).describe("From 1 to 20.") });',
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """The description gives an upper limit that the schema does not.

    Why: The SDK enforces only what the schema declares, so a value past the limit reaches the handler.

    Fix: Declare the bounds in the schema. Keep them in the description too, as some clients hide them
    from the model.

    Limits: Anthropic's strict tools refuse bounds. For those, enforce the limit in the handler instead.
    """
    for found, text in told(tool).items():
        keyword = _missing_bound(found)
        if keyword and (stated := stated_ceiling(text)) and _is_in_own_unit(found, text, stated[1]):
            typed = found.holder("type") or found.node
            patch = (add(typed.at(keyword), stated[0]),)
            yield Issue(
                found.node.at(keyword),
                f"The limit of {quote(found.path)}, {stated[0]:,}, is only in prose.",
                confidence="medium",
                fix=Fix(f"Declare {keyword}", patch, changes="Values past the limit are refused."),
            )


def _missing_bound(found: Param) -> str | None:
    if found.types in ({"integer"}, {"number"}):
        is_bounded = ceiling_of(found) is not None or found.holder("enum") or found.branches
        return None if is_bounded else "maximum"
    return "maxLength" if is_free_text(found) and not found.holder("maxLength") else None


def _is_in_own_unit(found: Param, text: str, after: str) -> bool:
    if found.types == {"string"}:
        return after.startswith(_CHARACTERS)
    unit = next((unit for unit in _UNITS if after.startswith(unit)), None)
    return unit is None or unit in found.name.lower() or text.lower().count(unit) > 1
