"""Answers about cost, descriptions, search and the whole set-up."""

from collections.abc import Sequence

from schema_auditor.model.codec import to_plain
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.options import Budget
from schema_auditor.model.search import QueryResult, SearchReport
from schema_auditor.model.setup import Setup
from schema_auditor.model.suggestion import Advice, DraftReview, Suggestion
from schema_auditor.model.text import count, quote, quote_all, shorten
from schema_auditor.model.tokens import TokenReport, ToolTokens
from schema_auditor.render.agent.size import DATA_NOTE, fitted
from schema_auditor.render.digest import cost_line
from schema_auditor.render.outline import without_blanks


def cost_answer(tokens: TokenReport, budget: Budget, safe_saving: int) -> JsonObject:
    ranked = sorted(tokens.tools, key=lambda tool: -tool.tokens)

    def build(most: int) -> JsonObject:
        rest = ranked[most:]
        return without_blanks(
            {
                "model": tokens.model,
                "total": tokens.total,
                "overhead": tokens.overhead,
                "meaning": "Loading these tools costs `total`. Each request also costs `overhead`.",
                "in_clients": list(map(cost_line, tokens.clients)),
                "budget": f"{tokens.total / budget.server:.0%} of {budget.server:,}",
                "safe_fixes_would_save": safe_saving,
                "method": tokens.method,
                "measured_error": tokens.error,
                "tools": list(map(_tool_cost, ranked[:most])),
                "left_out": rest
                and f"{count(len(rest), 'smaller tool')}, {sum(tool.tokens for tool in rest):,} tokens.",
            }
        )

    return fitted(build, (30, 20, 10, 5, 1))


def _tool_cost(tool: ToolTokens) -> JsonObject:
    largest = sorted(tool.fields, key=lambda part: -part.tokens)[:5]
    # A parameter may be called `name` or `description`, too.
    fields = {
        (quote(part.field, 40) if "/properties/" in part.pointer else part.field): part.tokens
        for part in largest
    }
    return {"name": shorten(tool.name, 130), "tokens": tool.tokens, "largest_fields": fields}


def suggestion_answer(suggestion: Suggestion) -> JsonObject:
    return fitted(lambda length: suggestion_entry(suggestion, length) | {"note": DATA_NOTE}, (100, 40, 0))


def suggestion_entry(suggestion: Suggestion, longest_fact: int = 100) -> JsonObject:
    nearest = suggestion.nearest
    facts = suggestion.facts[:20] if longest_fact else ()
    needs = [
        f"{quote(need.parameter)} must state {'; '.join(need.must_state)}." for need in suggestion.parameters
    ]
    most = 12 if longest_fact else 3
    return without_blanks(
        {
            "tool": quote(suggestion.tool, 130),
            "parameter": suggestion.parameter and quote(suggestion.parameter, 130),
            "status": suggestion.status.value,
            "text": suggestion.text if longest_fact or suggestion.status is Advice.REWRITE else None,
            "tokens": {"before": suggestion.tokens_before, "after": suggestion.tokens_after},
            "facts": [
                f"{fact.topic}, from {fact.origin}: {quote(fact.text, longest_fact)}" for fact in facts
            ],
            "left_out": [remark.message for remark in suggestion.left_out],
            "nearest_tool": nearest and " ".join((f"{quote(nearest.sibling)}.", *nearest.differences)),
            "questions": [
                f"`{asked.fact}`: {asked.question} Look in: {asked.look_in}" for asked in suggestion.questions
            ],
            "parameters": needs[:most] + [f"And {len(needs) - most} more."] * (len(needs) > most),
            "draft": suggestion.draft and _draft_entry(suggestion.draft),
        }
    )


def _draft_entry(draft: DraftReview) -> JsonObject:
    remarks = [f"{remark.concern}: {remark.message}" for remark in draft.remarks]
    ranks = [
        f"{quote(rank.tool)} for {quote(rank.query)}: {rank.before or 'none'} → {rank.after or 'none'}"
        for rank in draft.ranks
    ]
    nothing = ["No problem was found, but we cannot tell whether it is true."]
    return without_blanks(
        {"remarks": remarks or nothing, "token_change": draft.token_change, "search_rank": ranks}
    )


def search_answer(search: SearchReport) -> JsonObject:
    # Misses first, since they are what there is to fix.
    results = sorted(search.results, key=lambda result: -(result.rank or search.tools + 1))
    return fitted(lambda most: search_listing(search, results, most), (50, 25, 15, 8, 4, 1))


def search_listing(
    search: SearchReport, results: Sequence[QueryResult], most: int | None = None
) -> JsonObject:
    rate = search.top_five_rate
    left = len(results) - len(results[:most])
    return without_blanks(
        {
            "tools": search.tools,
            "in_top_five": None if rate is None else f"{rate:.0%}",
            "results": list(map(_query_entry, results[:most])),
            "left_out": (left and f"{left} better-ranked queries.") or None,
        }
    )


def _query_entry(result: QueryResult) -> JsonObject:
    ahead = result.top[: result.rank - 1] if result.rank else result.top
    lacking = [word for word in result.missing_from_expected if word not in result.unmatched]
    return without_blanks(
        {
            "query": shorten(result.query, 200),
            "expected": result.expected and quote(result.expected, 130),
            "rank": result.expected and (result.rank or "not found"),
            "beaten_by" if result.expected else "top": quote_all((hit.tool for hit in ahead), 5),
            "words_no_tool_has": quote_all(result.unmatched, 10),
            "words_only_others_have": quote_all(lacking, 10),
        }
    )


def setup_answer(setup: Setup) -> JsonObject:
    def build(most: int) -> JsonObject:
        lists = {
            "servers": [
                to_plain(server) | {"name": quote(server.name), "costs": list(map(cost_line, server.costs))}
                for server in setup.servers
            ],
            "not_reached": [
                f"{quote(missed.name)}: {quote(missed.reason, 600)}" for missed in setup.not_reached
            ],
            "savings": setup.savings,
            "name_clashes": setup.clashes,
            "overlaps": setup.overlaps,
            "configs_not_read": setup.unread,
            "disabled": list(map(quote, setup.disabled)),
        }
        return without_blanks(
            {
                "model": setup.model + " (estimated)" * (not setup.exact),
                "tokens_at_start": setup.at_start,
                "tokens_when_loaded": setup.totals,
                **{key: items[:most] for key, items in lists.items()},
                "left_out": {key: len(items) - most for key, items in lists.items() if len(items) > most},
                "not_seen": setup.unseen,
                "note": DATA_NOTE,
                "next": "Pass a server's report_id to estimate_token_cost or read_report.",
            }
        )

    return fitted(build, (25, 15, 10, 6, 3, 1))
