from functools import lru_cache

from schema_auditor.analysis.text.lexicon.names import HANDLES, MOMENTS, VAGUE_VERBS
from schema_auditor.rules.description._text import texts_of, vocabulary
from schema_auditor.rules.prelude import *

_LISTS = tool(name="list_invoices", description="Lists invoices, newest first.")
_IDENTIFIER = re.compile(
    r"(?<![\w./$@<{-])[A-Za-z][a-z0-9]*+(?:[_-][a-z0-9]++|[A-Z][a-z0-9]++)++(?![\w/=-]|(?:\(\))?\.\w)",
    re.ASCII,
)
_CALLED = re.compile(
    r"(?:\b(?:[Uu]se|[Uu]sing|[Cc]all|[Cc]alling|[Ss]ee|[Rr]un|(from|with|via|or|by))(?: the)?"
    r"|使用|调用|请用|改用) ?[`'\"]?\Z"
)
_FIELD_ENDINGS = MOMENTS | HANDLES | word_set("at by count index line mode offset only query term type")
_OF_THE_PROTOCOL = (("list", "tools"), ("call", "tool"))
_NOT_ITS_TOOL = re.compile(
    r"[`'\"]? (?:tool (?:of|from|in) (?:an?|another|any|your) (?:\w+ )?(?:MCP|server)"
    r"|(?:field|flag|key|object|property)\b|(?:sub-?)?(?:command|action|operation) \(?(?:under|of|in)\b)"
)
_ONLY_VERBS = word_set("fetch find get list")
_PICKS_BY_NAME = ("action", "operation", "tool_name", "toolName")
_AS_TOOL = re.compile(
    r"[`'\"]? ?(?:tool\b|first\b|instead\b"
    r"|を(?:使|呼)|で(?:取得|検索)|ツール|工具|도구|[을를] (?:사용|호출))"
)


@rule(
    id="unknown-tool-mentioned",
    on=Server,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[SOURCE_DESCRIPTIONS],
    bad=[
        Case(
            [tool(description="Gets an invoice. Call find_invoices for its number."), _LISTS],
            at="/description",
        )
    ],
    good=[
        Case([tool(description="Gets an invoice. Call list_invoices for its number."), _LISTS]),
        Case(
            [
                tool(
                    {"include_lines": param("boolean")},
                    description="Gets an invoice. Use include_lines for more.",
                ),
                _LISTS,
            ],
            why="It is a parameter.",
        ),
        Case(
            [tool(name="start_billing", description="Bills the jobs, ordered by start_time."), _LISTS],
            why="It is a field.",
        ),
        Case(
            [tool(description="Gets an invoice. There is no delete_invoice tool."), _LISTS],
            why="It says so itself.",
        ),
        Case(
            tool(description="Gets an invoice. Call list_invoices first."),
            why="A lone tool's siblings are not known.",
        ),
    ],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A description sends the model to a tool that the server does not have.

    Why: The model calls a name that does not exist, usually one left over from a rename.

    Fix: Correct the name, or drop the advice if the tool is gone.

    Limits: It cannot see tools that another configuration of the server turns on. It is a doubt where the
    text does not say to call the name, which may be a field, or where a tool takes any action by name.
    """
    mentions = [(index, *found) for index, subject in enumerate(server.tools) for found in _mentions(subject)]
    unknown = {name for _, _, name, _ in mentions} - {subject.name for subject in server.tools}
    for subject in server.tools if unknown else ():
        unknown -= unknown & vocabulary(subject)
    if len(server.tools) < 2 or not unknown:
        return
    openings = {name_parts(subject)[:1] for subject in server.tools}
    unprefixed = {name_parts(subject)[1:] for subject in server.tools}
    shapes = {_shape(subject.name) for subject in server.tools}
    spelt = {name_parts(subject): subject.name for subject in server.tools}
    for index, place, name, cue in mentions:
        if name not in unknown:
            continue
        parts = split_identifier(name)
        acts = any(part in EFFECTS and part not in NOUN_LIKE for part in parts[:2])
        is_like_a_tool = (
            acts and (parts[0] in VAGUE_VERBS or parts[:1] in openings) and _shape(name) in shapes
        )
        is_known = (
            parts in unprefixed or parts == name_parts(server.tools[index]) or parts in _OF_THE_PROTOCOL
        )
        # `start_date` and `read_at` are fields, where `get_date` is a tool.
        is_field = parts[-1] in _FIELD_ENDINGS and parts[0] not in _ONLY_VERBS
        if is_like_a_tool and not (is_known or is_field):
            message = f"It mentions {quote(name)}, which is not a tool of this server."
            is_sure = cue == "named" or (cue == "called" and not any(map(_dispatches, server.tools)))
            yield Issue(place, message, confidence="medium" if is_sure else "low", index=index, key=name)
        # A product has a capital. With no verb, words that a hyphen joins are prose or the name of a program.
        elif parts in spelt and not is_known and name[0].islower() and (acts or "-" not in name):
            message = f"It mentions {quote(name)}, but that tool is called {quote(spelt[parts])}."
            yield Issue(place, message, confidence="medium", index=index, key=name)


@derived
def _mentions(subject: Tool) -> list[tuple[str, str, str]]:
    """Possible tools, with their places and whether each is "named" as one or "called"."""
    mentions = []
    for place, text in texts_of(subject):
        for found in _identifiers(text):
            before = _CALLED.search(text, max(found.start() - 16, 0), found.start())
            after = _AS_TOOL.match(text, found.end())
            is_absent = text.endswith((" no ", " no `", "没有", "没有 "), 0, found.start())
            # "Calls GetObject" mostly tells of the service's own API.
            if found[0][0].isupper() and before and not before[0].lower().startswith("use "):
                before = None
            if (before or after) and not (is_absent or _NOT_ITS_TOOL.match(text, found.end())):
                is_called = (
                    after or (before and not before[1]) or split_identifier(found[0])[0] in _ONLY_VERBS
                )
                cue = "named" if after and "tool" in after[0] else "called" if is_called else ""
                mentions.append((place, found[0], cue))
    return mentions


@lru_cache(maxsize=1024)
def _identifiers(text: str) -> list[re.Match[str]]:
    return list(_IDENTIFIER.finditer(text))


@derived
def _dispatches(subject: Tool) -> bool:
    return any(found.name in _PICKS_BY_NAME and is_free_text(found) for found in subject.top_params)


@lru_cache(maxsize=4096)
def _shape(name: str) -> tuple[bool, bool, bool, bool]:
    is_one_piece = name.isalnum()
    return "_" in name, "-" in name, is_one_piece and not name.islower(), name[:1].isupper()
