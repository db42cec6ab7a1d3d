from schema_auditor.analysis.text.search import check_search
from schema_auditor.model.review import Review
from schema_auditor.model.search import LOADED, Query, QueryResult
from schema_auditor.rules.prelude import *

_TOOLS = [tool(), *(tool(name=f"list_{noun}", description="Lists bills.") for noun in "abcde")]


@rule(
    id="search-misses",
    on=Server,
    severity=WARNING,
    basis=Basis.STUDY,
    sources=["Anthropic, Advanced tool use"],
    bad=[Case(Catalog(_TOOLS, review=Review(searches=(("get_invoice", "show a bill"),))), at="/description")],
    good=[Case(Catalog(_TOOLS, review=Review(searches=(("get_invoice", "show an invoice"),))))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A search in a user's words does not rank the tool in the top five.

    Why: A client with tool search loads only the best five matches, so its model never sees this tool.

    Fix: Reword the description only if a missing word names what the tool does; add no keywords or sample
    values. If the search holds a user's own data, send `review_tools` one without it.

    Limits: It runs the searches that were given to `review_tools`, by keywords. It is a doubt where
    another search does find the tool, and silent on a server of five tools or fewer.
    """
    for name, tried in review_searches(server).items() if len(server.tools) > LOADED else ():
        missed = [result for result in tried if not 0 < (result.rank or 0) <= LOADED]
        for result in missed[:1]:
            place = f"ranks it number {result.rank}" if result.rank else "does not find it"
            words = [word for word in result.missing_from_expected if script_length(word) > 2]
            lacks = f" The tool lacks {quote_all(words)}." if words else ""
            yield Issue(
                "/description",
                f"The search {quote(result.query)} {place}.{lacks}",
                confidence="medium" if missed == tried else "low",
                index=server.positions[name],
            )


@derived
def review_searches(server: Server) -> dict[str, list[QueryResult]]:
    """By tool, how the review's searches for it fare."""
    names = {one.name for one in server.tools if one.name and not one.is_app_only}
    queries = [Query(words, name) for name, words in server.catalog.review.searches if name in names]
    found: dict[str, list[QueryResult]] = {}
    for result in check_search(server.tools, queries).results if queries else ():
        found.setdefault(result.expected or "", []).append(result)
    return found
