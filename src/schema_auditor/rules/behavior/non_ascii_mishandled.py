from schema_auditor.model.observation import Variant
from schema_auditor.rules.behavior._calls import a_call, probed
from schema_auditor.rules.prelude import *
from schema_auditor.rules.spec._prelude import SPEC

_AT = "/inputSchema/properties/limit"
_SENT = {"kind": Variant.NON_ASCII, "param": "query", "pointer": _AT}
_ENCODING_ERROR = (
    r"(?i)codec can't|Unicode(?:En|De)codeError|\b(?:on|to|from) (?:US-)?ASCII|ASCII-8BIT|invalid byte seq"
    r"|incompatible (?:character )?encoding|ByteString|unescaped characters|char boundary|MalformedInput"
)


@rule(
    id="non-ascii-mishandled",
    on=Observation,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/basic/transports"],
    bad=[
        Case(probed(Ending.TOOL_ERROR, excerpt="'ascii' codec can't encode character", **_SENT), at=_AT),
        Case(probed(Ending.OK, garbled="Å", **_SENT), at=_AT),
    ],
    good=[Case(probed(Ending.TOOL_ERROR, excerpt="Nothing matches.", **_SENT), why="The words were read.")],
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A search fails on letters outside ASCII, or garbles them.

    Why: Users of most languages cannot search for their own words.

    Fix: Read and write every message as UTF-8, whatever the system's locale. Percent-encode what goes
    into a URL or a header, and cut text by characters, not bytes.

    Limits: Garbling shows only where the result repeats the words.
    """
    if call.kind != Variant.NON_ASCII:
        return
    if call.outcome.is_error and re.search(_ENCODING_ERROR, call.excerpt):
        yield Issue(call.pointer, f"{a_call(call)} failed with {quote(call.excerpt, 100)}.")
    elif call.garbled:
        yield Issue(call.pointer, f"{a_call(call)} gave back {quote(call.garbled)} for a letter.")
