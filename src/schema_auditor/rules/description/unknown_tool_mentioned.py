from schema_auditor.analysis.text.lexicon.names import HANDLES, MOMENTS, VAGUE_VERBS
from schema_auditor.rules.description._text import texts_of, vocabulary
from schema_auditor.rules.prelude import *

_LISTS = tool(name="list_invoices", description="Lists invoices, newest first.")
_IDENTIFIER = re.compile(
    r"(?<![\w./$@<{-])[a-z][a-z0-9]*+(?:[_-][a-z0-9]++|[A-Z][a-z0-9]++)++(?![\w/=-]|\.\w)", re.ASCII
)
_CALLED = re.compile(
    r"(?:\b(?:[Uu]se|[Uu]sing|[Cc]all|[Cc]alling|[Ss]ee|[Rr]un|from|with|via|or|by)(?: the)?"
    r"|使用|调用|请用|改用) ?[`'\"]?\Z"
)
_FIELD_ENDINGS = MOMENTS | HANDLES | word_set("at by count index line mode offset only type")
_ONLY_VERBS = word_set("fetch find get list")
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

    Limits: It cannot see tools that another configuration of the server turns on.
    """
    mentions = [(index, *found) for index, subject in enumerate(server.tools) for found in _mentions(subject)]
    if len(server.tools) < 2 or not mentions:
        return
    known = {subject.name for subject in server.tools}
    if not known.issuperset(name for _, _, name in mentions):
        known.update(*map(vocabulary, server.tools))
    openings = {name_parts(subject)[:1] for subject in server.tools}
    unprefixed = {name_parts(subject)[1:] for subject in server.tools}
    shapes = {_shape(subject.name) for subject in server.tools}
    spelt = {name_parts(subject): subject.name for subject in server.tools}
    for index, place, name in mentions:
        parts = split_identifier(name)
        acts = any(part in EFFECTS and part not in NOUN_LIKE for part in parts[:2])
        is_like_a_tool = (
            acts and (parts[0] in VAGUE_VERBS or parts[:1] in openings) and _shape(name) in shapes
        )
        is_known = name in known or parts in unprefixed or parts == name_parts(server.tools[index])
        # `start_date` and `read_at` are fields, where `get_date` is a tool.
        is_field = parts[-1] in _FIELD_ENDINGS and parts[0] not in _ONLY_VERBS
        if is_like_a_tool and not (is_known or is_field):
            message = f"It mentions {quote(name)}, which is not a tool of this server."
            yield Issue(place, message, confidence="medium", index=index, key=name)
        elif parts in spelt and not is_known:
            message = f"It mentions {quote(name)}, but that tool is called {quote(spelt[parts])}."
            yield Issue(place, message, confidence="medium", index=index, key=name)


@derived
def _mentions(subject: Tool) -> list[tuple[str, str]]:
    """The identifiers that the tool's texts speak of as something to call, with their places."""
    return [
        (place, found[0])
        for place, text in texts_of(subject)
        for found in _IDENTIFIER.finditer(text)
        if _CALLED.search(text, max(found.start() - 16, 0), found.start())
        or _AS_TOOL.match(text, found.end())
        if not text.endswith((" no ", " no `", "没有", "没有 "), 0, found.start())
    ]


def _shape(name: str) -> tuple[bool, bool]:
    return "_" in name, "-" in name
