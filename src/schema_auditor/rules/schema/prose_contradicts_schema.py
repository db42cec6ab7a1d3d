from schema_auditor.analysis.text.claims import Claims
from schema_auditor.rules.prelude import *


@rule(
    id="prose-contradicts-schema",
    on=Tool,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[VALIDATION],
    yields_to=("credential-in-definition", "enum-member-invalid"),
    bad=[
        Case(
            tool({"copies": param("integer", "Defaults to 2.", default=1)}),
            at="/inputSchema/properties/copies/default",
        ),
        Case(
            tool({"copies": param("integer", "At most 50.", maximum=20)}),
            at="/inputSchema/properties/copies/maximum",
        ),
        Case(
            tool({"status": param(description="One of: paid, due, void.", enum=["paid", "due"])}),
            at="/inputSchema/properties/status/enum",
        ),
        Case(
            tool({"note": param(description="Pass null to clear it.")}),
            at="/inputSchema/properties/note/type",
        ),
    ],
    good=[
        Case(tool({"hours": param("integer", "Up to 120 minutes.", maximum=2)}), why="Another unit."),
        Case(tool({"copies": param("integer", "From 1 to 20; default 1.", default=1, maximum=20)})),
        Case(tool({"note": param(["string", "null"], "Pass null to clear it.")})),
    ],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """The description and the schema disagree on a default, a limit, the choices or null.

    Why: The model believes the description, and its call is refused or does something else.

    Fix: See what the handler does, and correct whichever is wrong. A parameter that may be left out does
    not thereby accept null.
    """
    for found, claims in told(tool).items():
        for keyword, said, declared in _disagreements(found, claims):
            message = f"The description of {quote(found.path)} {said}, but the schema {declared}."
            yield Issue(found.at(keyword), message, confidence="medium")


def _disagreements(found: Param, claims: Claims) -> Iterator[tuple[str, str, str]]:
    default = found.get("default")
    is_unset = default in (None, "") or (is_number(default) and default in (0, -1))
    if not is_unset and (stated := claims.default) not in (None, default):
        yield "default", f"gives the default {quote(stated)}", f"gives {quote(default)}"
    maximum = found.get("maximum")
    ceiling = is_number(maximum) and not _ends_a_range(maximum, claims.text) and claims.maximum
    if ceiling and is_number(maximum) and ceiling > maximum:
        yield "maximum", f"allows {ceiling:,}", f"stops at {quote(maximum)}"
    if (members := as_list(found.get("enum"))) and (choices := claims.choices):
        allowed = {str(member).lower() for member in members}
        refused = [choice for choice in choices if choice.lower() not in allowed]
        if 0 < len(refused) < len(choices):
            yield "enum", f"offers {quote_all(refused)}", "does not"
        elif not refused and (recased := _quoted_in_another_case(claims, members)):
            yield "enum", f"offers {quote_all(recased)}", "takes them only in another case"
    takes_null = found.nullable or found.get("nullable") or not found.types
    if not takes_null and found.types.isdisjoint(("object", "array")) and claims.advises_null:
        yield "type", "says to send null", "refuses it"


def _ends_a_range(maximum: float, text: str) -> bool:
    """The text has the schema's limit too, so its other one is of something else."""
    return any(
        float(end) == maximum for end in re.findall(r"\d ?(?:-|to) ?(\d{1,15}(?:\.\d+)?)(?![\d,])", text)
    )


def _quoted_in_another_case(claims: Claims, members: list[Json]) -> list[str]:
    """Bare words, as in "JSON or CSV", are only prose."""
    if not all(isinstance(member, str) for member in members) or lexicon.search(
        "<OTHER_SPELLINGS>", claims.text
    ):
        return []
    quoted = set(re.findall(r"[`'\"]([\w-]+)[`'\"]", claims.text)).difference(members)
    return [choice for choice in claims.choices if choice in quoted]
