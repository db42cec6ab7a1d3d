"""A question's rule reports what the caller recorded under it."""

from functools import wraps

from schema_auditor.model.review import CallerFinding, Review
from schema_auditor.rules.prelude import *


def question(id: str, asks: str, *, problem: str, weight: float = 2) -> Callable[[Callable[[], None]], Rule]:
    """Declares a rule from a docstring. `problem` is an example of an answer."""
    example = CallerFinding("get_invoice", "/description", id, problem, "Gets one invoice.")

    def declare(documented: Callable[[], None]) -> Rule:
        @wraps(documented)
        def check(server: Server, context: Context) -> Iterator[Issue]:
            return _recorded(server, id)

        return Rule(
            id=id,
            on=Server,
            severity=WARNING,
            basis=Basis.REVIEW,
            asks=asks,
            weight=weight,
            sources=["The caller's reading of the source"],
            bad=[Case(Catalog([tool()], review=Review(findings=(example,))), at="/description")],
            good=[Case(tool(), why="Nothing was reported.")],
            check=check,
        )

    return declare


def _recorded(server: Server, id: str) -> Iterator[Issue]:
    for found in server.catalog.review.findings:
        if found.question == id and found.stands and found.tool in server.positions:
            who = "An earlier review" if found.carried else "The caller"
            yield Issue(
                found.pointer,
                f"{who} found: {quote(found.problem, 400)} Evidence: {quote(found.quote, 80)}",
                index=server.positions[found.tool],
                key=found.quote,
                location=found.location,
            )
