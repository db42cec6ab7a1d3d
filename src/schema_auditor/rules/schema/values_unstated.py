from schema_auditor.analysis.text.lexicon.names import CODES, DATES, SYNTAXES, VOCABULARIES
from schema_auditor.analysis.text.param_text import mentions_of
from schema_auditor.analysis.text.roles import picks_operation
from schema_auditor.analysis.text.words import bare_name, language
from schema_auditor.model.finding import Confidence
from schema_auditor.rules.prelude import *
from schema_auditor.rules.schema._guesses import DATE_FORMAT, offers_its_default
from schema_auditor.rules.schema._listings import is_sql

_AT = "/inputSchema/properties/{}/description"
_NAMED_SYNTAXES = ("expr", "expression", "formula", "pattern")
_ENDS = ("after", "at", "before", "end", "from", "start", "to", "until")
_BULLET = r"(?m)^ *[-*] [`'\"]?\w+[`'\"]?:"
# The text shows that an `operator` is a person, or that `since` is handed back and is no date.
_OTHER_SENSE = r"(?i)^(?:who|(?:the )?person who|(?:\w+ ){0,2}cursor)\b"
_ZONE = "time zone it is in"
_SORT_KEYS = ("orderby", "sortby", "sortfield", "sortkey")


@rule(
    id="values-unstated",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[ANTHROPIC, OPENAI],
    bad=[
        Case(tool({"priority": param(description="How urgent it is.")}), at=_AT.format("priority")),
        Case(tool({"filter": param(description="Narrows the lines.")}), at=_AT.format("filter")),
        Case(tool({"due_date": param(description="When it is due.")}), at=_AT.format("due_date")),
        Case(tool({"sent": param(description="As YYYY-MM-DD HH:MM.")}), at=_AT.format("sent")),
        Case(tool({"sql": param(), "params": param("array")}), at=_AT.format("params")),
    ],
    good=[
        Case(tool({"sql": param(), "params": param("array", "For $1, $2 and so on.")})),
        Case(tool({"priority": param(description="How urgent it is, such as high.")})),
        Case(
            tool({"status": param(description="One that list_statuses gives.")}), why="It says where to look."
        ),
        Case(tool({"due_date": param(description="When it is due.", format="date")})),
        Case(tool({"sent": param(description="As YYYY-MM-DD HH:MM, in UTC.")})),
    ],
    pydantic='class Args(BaseModel):\n    priority: Literal["low", "high"]\n    due_date: date',
    zod='const Args = z.object({ priority: z.enum(["low", "high"]), due_date: z.iso.date() });',
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A string needs particular words, a syntax, a date format or a time zone, and nothing says which.

    Why: The model guesses, and a wrong guess often gives an empty result and no error.

    Fix: Declare an enum or a format, or give an example or the tool that lists the values.

    Limits: It is a doubt where the usual guess is often right: a time zone, an optional language or
    currency, or a syntax with a name of its own, such as `index_pattern`.
    """
    for found in offered(tool):
        value = found.inner("items") or found
        if _lacks_placeholders(found, tool):
            message = f"{quote(found.path)} does not say how its placeholders are written in the SQL."
            yield Issue(found.node.at("description"), message, confidence="medium")
        is_shown = any(
            shape.get(key) for shape in (found, value) for key in ("format", "examples", "example")
        )
        is_loose = is_free_text(value) and not is_shown
        if is_loose and found in told(tool) and (gap := _gap(found, tool)):
            message = f"{quote(found.path)} does not say which {gap}."
            confidence: Confidence = "low" if _has_a_usual_answer(found, gap) else "medium"
            yield Issue(found.node.at("description"), message, confidence=confidence)


def _has_a_usual_answer(found: Param, gap: str) -> bool:
    *qualifiers, noun = split_identifier(found.name) or ("",)
    is_a_code = singular(noun) in CODES and noun != "model" and not found.required
    return gap == _ZONE or is_a_code or (noun in _NAMED_SYNTAXES and bool(qualifiers))


def _lacks_placeholders(found: Param, tool: Tool) -> bool:
    if found.name not in ("params", "parameters", "values") or found.types != {"array"}:
        return False
    sql = next((other for other in offered(tool) if is_sql(other, tool)), None)
    texts = (tool.description, found.description, sql.description) if sql else ()
    return bool(texts) and not re.search(r"\?|\$\d|%s|[:@]\w", " ".join(texts))


def _gap(found: Param, tool: Tool) -> str | None:
    text = told(tool)[found].text
    if "yyyy" in text.lower():
        return _ZONE if lexicon.search(r"yyyy.{0,8}hh", text) and not _has_zone(tool) else None
    need = _need(found, text, tool)
    if need is None or language(text) == "unknown" or _tool_offers_values(found, tool):
        return None
    own = lexicon.erase("<NEED_LABEL>", text)
    elsewhere = re.sub(rf"{re.escape(found.name)}(?: \(.*?\))?:?", "", mentions_of(found, tool))
    is_shown = lexicon.search("<SHOWS_A_VALUE>", lexicon.erase("<NEED_LABEL>", elsewhere))
    # Such as "Evaluates a Python expression".
    is_shown = is_shown or re.search(rf"[a-z] [A-Z]\w+ {re.escape(last_word(found.name))}", tool.description)
    return None if is_shown or lexicon.search("<HINTS_AT_A_VALUE>", own) else need


def _tool_offers_values(found: Param, tool: Tool) -> bool:
    return offers_its_default(found, tool) or (picks_operation(found.name) and _lists_operations(tool))


@derived
def _lists_operations(tool: Tool) -> bool:
    return len(re.findall(_BULLET, tool.description)) > 1


def _need(found: Param, text: str, tool: Tool) -> str | None:
    if re.search(_OTHER_SENSE, text):
        return None
    noun = singular(last_word(found.name))
    # In a label such as "Source unit", the last word says what the value is.
    is_labelled = text.count(" ") == 1 and last_word(text) in VOCABULARIES
    if noun in VOCABULARIES or is_labelled or bare_name(found.name) in _SORT_KEYS:
        return "values it takes"
    if found.get("default"):  # It shows a form, though not the other words of a vocabulary.
        return None
    if noun in DATES or (noun in _ENDS and not DATES.isdisjoint(split_identifier(text)[:3])):
        is_a_duration = told(tool)[found].unit is not None
        return None if is_a_duration or _states_a_date_format(tool) else "format it takes"
    if noun in CODES and not re.search("(?i)programming|编程|プログラミング|프로그래밍", text):
        return "code or name it takes"
    return "syntax it takes" if noun in SYNTAXES or found.name == "filter" else None


@derived
def _states_a_date_format(tool: Tool) -> bool:
    texts = (found.description for found in offered(tool))
    return tool_says(tool, DATE_FORMAT) or any(lexicon.search(DATE_FORMAT, text) for text in texts)


@derived
def _has_zone(tool: Tool) -> bool:
    texts = (" ".join((*split_identifier(found.name), found.description)) for found in tool.params)
    return any(lexicon.search("<ZONE>", text) for text in (tool.description, *texts))
