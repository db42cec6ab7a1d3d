from schema_auditor.model.observation import Size
from schema_auditor.rules.behavior._calls import a_call, probed
from schema_auditor.rules.prelude import *

_LEAST_TOKENS = 100
_LEAST_SHARE = 0.25


@rule(
    id="result-escaped",
    on=Observation,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=["https://docs.python.org/3/library/json.html#character-encodings"],
    bad=[Case(probed(size=Size(characters=4_000, tokens=2_400, escape_tokens=1_500)), at="")],
    good=[
        Case(
            probed(size=Size(characters=9_000, tokens=3_000, escape_tokens=120)),
            why="A few dashes and quotation marks cost little.",
        )
    ],
    pydantic="""@server.tool()
def get_invoice(invoice_id: str) -> str:
    return json.dumps({"payer": "東京商事"}, ensure_ascii=False)""",
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    r"""JSON in a result's text spells its letters as escapes, such as `\u6771`.

    Why: The model reads the escapes, which take several times the tokens and are hard to quote.

    Fix: Turn escaping off: `ensure_ascii=False` in Python, `UnsafeRelaxedJsonEscaping` in .NET,
    `SetEscapeHTML(false)` in Go, `JSON_UNESCAPED_UNICODE` in PHP.

    Limits: It needs a result in which they waste 100 tokens, and a quarter of the whole.
    """
    size = call.size
    if call.gave_data and size.escape_tokens >= max(_LEAST_TOKENS, _LEAST_SHARE * size.tokens):
        waste = f"about {size.escape_tokens:,} of its {size.tokens:,} tokens"
        yield Issue("", rf"{a_call(call)} wasted {waste} on `\u` escapes.")
