"""Checks what the caller says that it found, records it, and carries it from one audit to the next."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from schema_auditor.advise.review import doubts_by_tool, riskiest_first, why_firm
from schema_auditor.analysis.safety.credentials import mask_credentials
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.change import Change
from schema_auditor.model.errors import AuditError, unknown
from schema_auditor.model.finding import Finding, Location
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.observation import Observation
from schema_auditor.model.report import Report
from schema_auditor.model.review import Assignment, CallerFinding, Dismissal, Review, Submission
from schema_auditor.model.text import quote, shorten
from schema_auditor.rules.declare import questions
from schema_auditor.sources.code.quotes import find_again, find_quote
from schema_auditor.sources.code.tree import SourceTree

_BATCH = 10
_LONGEST_TEXT = 400
_SHORTEST_QUOTE = 4
_MOST_SEARCHES_A_TOOL = 3

_Item = TypeVar("_Item")
_Checked = TypeVar("_Checked")


def updated(server: Server, findings: list[Finding], sent: Submission) -> tuple[Review, list[str]]:
    """The review with all that passed its check, and why the rest was refused."""
    review, refused = server.catalog.review, []
    tree = SourceTree(review.source_dir) if review.source_dir else None

    def passed(label: str, items: Iterable[_Item], check: Callable[[_Item], _Checked]) -> Iterator[_Checked]:
        for position, item in enumerate(items):
            try:
                yield check(item)
            except AuditError as error:
                refused.append(f"{label}[{position}]: {error}")

    added = list(passed("findings", sent.findings, partial(_checked, server, tree)))
    # A refused finding may still be true, so its tool stays open.
    accepted = {(found.tool, found.problem) for found in added}
    unsettled = {
        one["tool"] for one in sent.findings if (one["tool"], _sanitised(one["problem"])) not in accepted
    }
    done = set(passed("reviewed", sent.reviewed, partial(_known, server))) - unsettled
    withdrawn = {(one.get("tool"), one["rule"]) for one in sent.dismiss}
    earlier = (
        found
        for found in review.findings
        if not (found.carried and found.tool in done) and (found.tool, found.question) not in withdrawn
    )
    distinct = {
        (found.tool, found.question, found.pointer, found.quote): found for found in (*earlier, *added)
    }
    searched = set(passed("searches", sent.searches, partial(_known, server)))
    searches = (
        (tool, _sanitised(words))
        for tool, tried in sent.searches.items()
        for words in tried[:_MOST_SEARCHES_A_TOOL]
        if tool in searched and words.strip()
    )
    review = replace(
        review,
        reviewed=tuple(name for name in server.positions if name in done or name in review.reviewed),
        findings=tuple(distinct.values()),
        dismissed=(
            *review.dismissed,
            *filter(None, passed("dismiss", sent.dismiss, partial(_dismissal, findings))),
        ),
        searches=(*(search for search in review.searches if search[0] not in searched), *searches),
    )
    return review, refused


def _known(server: Server, name: str) -> str:
    if name not in server.positions:
        raise unknown("tool", name, server.positions)
    return name


def _sanitised(text: str) -> str:
    return shorten(mask_credentials(" ".join(text[:10_000].split())), _LONGEST_TEXT)


def _checked(server: Server, tree: SourceTree | None, sent: JsonObject) -> CallerFinding:
    tool = server.tools[server.positions[_known(server, sent["tool"])]]
    pointer, quoted = sent.get("pointer", ""), sent["quote"]
    if sent["question"] not in questions():
        raise unknown("question", sent["question"], questions())
    if not pointer.startswith("/") and pointer:
        raise AuditError('`pointer` is a JSON pointer into the tool, such as "/inputSchema/properties/id".')
    if not _SHORTEST_QUOTE <= len("".join(quoted.split())) <= 10 * _LONGEST_TEXT:
        raise AuditError("Quote the few words or lines that show the fault.")
    found = CallerFinding(
        sent["tool"], _sanitised(pointer), sent["question"], _sanitised(sent["problem"]), _sanitised(quoted)
    )
    if "file" in sent:
        if tree is None:
            raise AuditError(
                "This report has no source folder. Call audit_server with `baseline` and `source_dir`."
            )
        if (text := tree.text(sent["file"])) is None:
            raise AuditError(
                f"{quote(sent['file'], 200)} is not a source file under {quote(str(tree.root), 200)}."
            )
        if place := find_quote(text, quoted, sent.get("line", 1)):
            return replace(found, location=Location(tree.relative(sent["file"]), place[0]), passage=place[1])
    if not _says(tool, quoted):
        if call := next((call for call in _answered(server, found) if _shows(call, quoted)), None):
            return replace(found, call=call.arguments)
        elsewhere = "the definition or a probe's result. For source, give `file` too"
        where = quote(sent["file"], 200) if "file" in sent else elsewhere
        raise AuditError(
            f"The quote {quote(found.quote, 40)} is not in {where}. Copy it exactly, in one piece."
        )
    return found


def _says(tool: Tool, quoted: str) -> bool:
    """Whether the quote is in the definition's JSON, or in one of its texts."""
    whole = json.dumps(tool.raw, ensure_ascii=False)
    unescaped = whole.replace("\\n", "").replace("\\t", "").replace('\\"', '"').replace("\\\\", "\\")
    return any("".join(quoted.split()) in "".join(text.split()) for text in (whole, unescaped))


def _answered(server: Server, found: CallerFinding) -> list[Observation]:
    calls = server.catalog.probe.calls if server.catalog.probe else ()
    return [call for call in calls if call.tool == found.tool and (call.result or call.excerpt)]


def _shows(call: Observation, quoted: str) -> bool:
    """The caller saw the answer as a JSON string, so backslashes do not count."""
    wanted, shown = (
        "".join(text.replace("\\", "").split()) for text in (quoted, call.result or call.excerpt)
    )
    return len(wanted) >= _SHORTEST_QUOTE and wanted in shown


def _dismissal(findings: list[Finding], sent: JsonObject) -> Dismissal | None:
    """None for the caller's own finding, which is simply withdrawn."""
    if sent["rule"] in questions():
        return None
    tool = sent.get("tool")
    meant = [found for found in findings if (found.rule, found.tool) == (sent["rule"], tool)]
    if not meant:
        raise AuditError(
            f"There is no {quote(sent['rule'])} finding on {quote(tool) if tool else 'the server'}."
        )
    if not (soft := [found.fingerprint for found in meant if not why_firm(found)]):
        raise AuditError(f"{quote(sent['rule'])} cannot be dismissed: {why_firm(meant[0])}.")
    return Dismissal(sent["rule"], tool, _sanitised(sent["reason"]), tuple(soft))


def revised(before: Report, after: Report) -> Report:
    """`after` with the comparison of `before`, in which the review's own changes now count."""
    if (comparison := before.comparison) is None:
        return after
    old = {finding.fingerprint for finding in before.findings} - before.new
    now = {finding.fingerprint for finding in after.findings}
    new = [finding for finding in after.findings if finding.fingerprint not in old]
    withdrawn = (one for one in before.findings if one.rule in questions() and one.fingerprint in old - now)
    fixed = sorted(
        (one for one in (*comparison.fixed, *withdrawn) if one.fingerprint not in now),
        key=lambda one: (one.severity.rank, one.rule),
    )
    remaining = len(after.findings) - len(new)
    return replace(
        after,
        comparison=replace(comparison, new=new, fixed=fixed, remaining=remaining, score_after=after.score),
    )


def carried(old: Server, new: Server, changes: list[Change]) -> Review:
    """A tool stays reviewed unless its definition or a quoted line changed."""
    review, folder = old.catalog.review, new.catalog.review.source_dir
    renames = {one.tool: one.renamed_to for one in changes if one.renamed_to and one.pointer == "/name"}
    tree = SourceTree(folder) if folder and review.findings else None
    findings = [
        _rechecked(replace(found, tool=name, carried=True), new, tree)
        for found in review.findings
        if (name := renames.get(found.tool, found.tool)) in new.positions
    ]
    edited = {found.tool for found in findings if not found.stands}
    unchanged = {
        name
        for name in old.positions.keys() & new.positions.keys() & set(review.reviewed)
        if old.tools[old.positions[name]].raw == new.tools[new.positions[name]].raw
    }
    probe = new.catalog.probe
    waiting = (name for name in review.given if name not in probe.given) if probe else review.unprobed
    unprobed = tuple(name for name in waiting if name in new.positions)
    if "" in review.unprobed and not (probe and None not in (probe.second_client, probe.lingered)):
        unprobed += ("",)
    return Review(
        source_dir=folder,
        unprobed=unprobed,
        given=tuple(name for name in review.given if name in unprobed),
        reviewed=tuple(name for name in review.reviewed if name in unchanged and name not in edited),
        findings=tuple(findings),
        dismissed=tuple(one for one in review.dismissed if one.tool is None or one.tool in new.positions),
        searches=tuple(
            (name, words)
            for tool, words in review.searches
            if (name := renames.get(tool, tool)) in new.positions
        ),
    )


def _rechecked(found: CallerFinding, server: Server, tree: SourceTree | None) -> CallerFinding:
    tool = server.tools[server.positions[found.tool]]
    if found.call is not None:
        again = [call for call in _answered(server, found) if call.arguments == found.call]
        return replace(found, stands=_shows(again[0], found.quote)) if again else found
    if not (found.location and found.passage):
        return replace(found, stands=_says(tool, found.quote.removesuffix("…")))
    if tree is None:  # Without the source, we cannot tell that it was fixed.
        return found
    line = find_again(tree.text(found.location.file) or "", found.passage, found.location.line)
    return replace(
        found, stands=bool(line), location=replace(found.location, line=line or found.location.line)
    )


def next_batch(server: Server, report: Report) -> list[Assignment]:
    review, doubts = server.catalog.review, doubts_by_tool(report.findings)
    names = riskiest_first(server, report.findings)[:_BATCH]
    located = report.code.tools if report.code else {}
    return [
        Assignment(
            name,
            located.get(name),
            tuple(doubts.get(name, ())),
            tuple(found for found in review.findings if found.tool == name and found.carried),
        )
        for name in names
    ]
