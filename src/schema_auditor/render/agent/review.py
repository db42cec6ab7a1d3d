"""The answer of `review_tools`: what was taken, and what is left."""

from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.report import Report
from schema_auditor.model.review import Assignment, Submission
from schema_auditor.model.search import LOADED
from schema_auditor.model.text import quote, shorten
from schema_auditor.render import digest
from schema_auditor.render.agent.next_step import next_step
from schema_auditor.render.agent.size import DATA_NOTE, fitted
from schema_auditor.render.groups import grouped
from schema_auditor.render.outline import without_blanks
from schema_auditor.rules.declare import questions

_HOW = (
    "From each definition, find the handler. Read it and what it calls: most faults lie one or two calls "
    "down. Ask the questions, and count a fault only if you can name a request that goes wrong. Then call "
    "review_tools with `reviewed` and `findings`, before you edit. It takes any tool, listed here or not. "
    "Quote the line that a fix would change."
)
_SEARCH = (
    " For each tool, add two `searches`: the task in a user's words, without their own data "
    '("book a table", not "book Luigi for Friday").'
)
_NO_SOURCE = " To quote source, first call audit_server with `baseline` and `source_dir`."
_AGAIN = " Send each of `found_before` again if it is still true."
_MOST_DOUBTS = 4


def review_answer(
    report: Report, batch: list[Assignment], refused: list[str], sent: Submission, can_probe: bool
) -> JsonObject:
    asked = {(one["rule"], one.get("tool")) for one in sent.dismiss}
    settings = [digest.settings_for(one) for one in report.review.dismissed if (one.rule, one.tool) in asked]
    searched = {tool for tool, _ in report.review.searches}
    misses = [
        found for found in report.findings if found.rule == "search-misses" and found.tool in sent.searches
    ]

    def build(most: int) -> JsonObject:
        shown = batch[:most]
        how = (
            _HOW
            + _SEARCH * (report.summary.tools > LOADED and any(one.tool not in searched for one in shown))
            + _AGAIN * any(one.found_before for one in shown)
            + _NO_SOURCE * (not report.review.source_dir)
        )
        return without_blanks(
            {
                "outcome": report.outcome,
                "verdict": digest.counts_line(report),
                "coverage": digest.coverage(report),
                "refused": refused[: 2 * most],
                "searches_that_miss": [f"{quote(found.tool)}: {found.message}" for found in misses[:most]],
                "search_hint": misses and misses[0].hint,
                "schema-auditor.toml": "\n".join(settings) or None,
                "note": shown and DATA_NOTE,
                "source_dir": shown and report.review.source_dir,
                "not_covered": shown and digest.folder_note(report),
                "to_review": list(map(_entry, shown)),
                "questions": shown and questions(),
                "next": "Correct what was refused and send it again. " * bool(refused)
                + (how if shown else next_step(report, can_probe)),
            }
        )

    return fitted(build, (10, 7, 5, 3, 1))


def _entry(one: Assignment) -> JsonObject:
    before = (
        f"{found.question}{'' if found.stands else ' (its quote has changed)'}: {quote(found.problem, 200)}"
        for found in one.found_before
    )
    return without_blanks(
        {
            "tool": shorten(one.tool, 130),
            "location": one.location and str(one.location),
            "doubts": [line.message for group in grouped(list(one.doubts)) for line in group.lines()][
                :_MOST_DOUBTS
            ],
            "found_before": list(before),
        }
    )
