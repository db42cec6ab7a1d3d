"""Which tools a probe may call unasked. Every doubt counts against the tool."""

from schema_auditor.analysis.params import Param
from schema_auditor.analysis.views import Tool
from schema_auditor.analysis.wording.may_write import suggests_writing
from schema_auditor.analysis.wording.words import split_identifier, words
from schema_auditor.data.lists import word_set
from schema_auditor.data.verbs import EFFECTS, NOUN_LIKE, WRITES, Effect
from schema_auditor.model.json_value import Json, as_list, as_text
from schema_auditor.model.text import quote

_SELECTORS = word_set("action actions cmd command method mode op operation operations subcommand task verb")
_PROGRAMS = word_set("argv cmd command commands cypher javascript js script shell sql statement statements")
_PROGRAM_HOLDERS = word_set("code expression input q query")
_LANGUAGES = word_set("bash cypher graphql javascript python shell sparql sql")


def objection(tool: Tool) -> str | None:
    """Why the tool is called only if the user names it."""
    if tool.hint("readOnlyHint") is not True:
        return "it does not declare readOnlyHint: true"
    if tool.hint("destructiveHint"):
        return "it declares destructiveHint: true"
    return suggests_writing(tool) or next(filter(None, map(_objection_to, tool.params)), None)


def _objection_to(param: Param) -> str | None:
    parts = split_identifier(param.name)
    if not parts:
        return None
    subject, choices = f"its parameter {quote(param.path)}", _choices(param)
    if not _SELECTORS.isdisjoint(parts):
        offered = choices or [word for word in words(param.description) if word not in NOUN_LIKE]
        if choice := next(filter(_may_write, offered), None):
            return f"{subject} offers {quote(choice)}"
    if "boolean" in param.types:
        return f"{subject} may switch on a change" if EFFECTS.get(parts[0]) in WRITES else None
    if choices or param.types & {"integer", "number"}:
        return None
    holds_program = parts[-1] in _PROGRAM_HOLDERS and not _LANGUAGES.isdisjoint(
        (*parts, *words(param.description))
    )
    return f"{subject} takes any code or command" if parts[-1] in _PROGRAMS or holds_program else None


def _choices(param: Param) -> list[Json]:
    shapes = (param, *param.variants, *filter(None, [param.inner("items")]))
    return [
        choice
        for shape in shapes
        for choice in (*as_list(shape.get("enum")), shape.get("const"))
        if choice is not None
    ]


def _may_write(choice: Json) -> bool:
    effects = (EFFECTS[word] for word in split_identifier(as_text(choice)) if word in EFFECTS)
    return next(effects, None) in (*WRITES, Effect.ACTS)
