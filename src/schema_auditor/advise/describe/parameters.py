"""What each parameter's description must state, and does not."""

import re
from collections.abc import Iterator

from schema_auditor.advise.describe.gist import echoes
from schema_auditor.advise.describe.hygiene import hazards
from schema_auditor.advise.describe.subject import Described
from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text import lexicon
from schema_auditor.analysis.text.docstrings import parse_docstring
from schema_auditor.analysis.text.lexicon.names import HANDLES, HAS_A_SYNTAX, HAS_CHOICES, MOMENTS
from schema_auditor.analysis.text.roles import resource_kind
from schema_auditor.analysis.text.words import last_word, singular
from schema_auditor.model.suggestion import ParameterNeed
from schema_auditor.model.text import quote

_MEASURED = r"timeout|duration|delay|interval|ttl|width|height|radius|distance|amount|price|weight"


def must_state(param: Param, text: str, tool_name: str) -> list[str]:
    """Empty where the text, the name and the schema leave nothing evident to guess."""
    value = param.inner("items") or param
    if value.holder("const") or (not text and (value.description or value.properties)):
        return []
    is_bare = echoes(text, param.name, tool_name)
    found = list(_particulars(param, text, is_bare=is_bare))
    if is_bare and not param.required and param.get("default") is None and (found or not text):
        found.append("what happens if it is left out")
    return found if text or (found and not param.holder("enum")) else ["what it means", *found]


def _particulars(param: Param, text: str, *, is_bare: bool) -> Iterator[str]:
    value, noun = param.inner("items") or param, singular(last_word(param.name))
    is_shown = lexicon.search("<EXAMPLE>|<FORMAT>", text) or any(map(value.holder, ("format", "examples")))
    if value.holder("enum") or is_shown:
        return
    if value.types == {"boolean"}:
        yield from ["what true does"] if not text else []
    elif value.types and value.types <= {"integer", "number"} and re.fullmatch(_MEASURED, noun):
        yield from [] if lexicon.search(r"(?<![a-z])<UNIT>|\bin \w|\d", text) else ["its unit"]
    elif value.types == {"string"} and noun in MOMENTS and (is_bare or "date" in noun):
        yield "its format and time zone"
    elif not is_bare:
        return
    elif value.types == {"object"} and not value.properties:
        yield "its keys, with an example"
    elif noun in HANDLES:
        yield "which tool or page gives the value"
    elif resource_kind(param.name) == "path":
        yield "whether it is absolute, or relative to what"
    elif value.types == {"string"} and noun in HAS_CHOICES:
        yield "the values allowed"
    elif value.types == {"string"} and noun in HAS_A_SYNTAX:
        yield "its syntax, with an example"


def needs_of(subject: Described, description: str) -> Iterator[ParameterNeed]:
    """A parameter's entry in the tool's `description` counts as its own text."""
    entries = parse_docstring(description).entries
    for param in subject.tool.params:
        said = param.description or " ".join(entries.get(param.name, ()))
        needs = [f"what the review found: {quote(one.problem, 200)}" for one in subject.findings_on(param)]
        needs += must_state(param, said, subject.tool.name) if param.depth == 1 or said else ()
        if needs and not hazards(" ".join((param.path, *needs))):
            yield ParameterNeed(param.path, tuple(needs))
