"""Reports as Markdown, for pull requests and CI summaries."""

import re
from collections.abc import Iterable, Iterator

from schema_auditor.model.codec import to_json
from schema_auditor.model.finding import Finding
from schema_auditor.model.report import Comparison, Report
from schema_auditor.model.text import printable, shorten
from schema_auditor.model.tokens import TokenReport
from schema_auditor.render import digest
from schema_auditor.render.groups import grouped
from schema_auditor.rules.declare import all_rules

# Markup, HTML, and what hosts turn into links, mentions, formulas or emoji.
_ACTIVE = re.compile(r"[\\`*_\[\]<>|&~#!$@]|:(?=\S)|(?<=www)\.")
_LONGEST_SUMMARY = 250_000
"""In characters. GitHub drops a summary of more than 1 MiB."""


def report_markdown(report: Report) -> str:
    return _document(_report(report))


def summary_markdown(report: Report, reasons: list[str]) -> str:
    """For a CI run: why it failed, and with a baseline only what is new."""
    blocks = [f"# {'Failed' if reasons else 'Passed'}: audit of {escape(digest.title(report))}"]
    blocks += ["\n".join(f"- {escape(reason)}" for reason in reasons)] * bool(reasons)
    blocks.append(f"{digest.headline(report)} {digest.coverage(report)}")
    blocks += _comparison(report.comparison) if report.comparison else ()
    blocks += _findings(report.failing("warning"), "New findings" if report.comparison else "Findings")
    blocks.append("\n".join(f"- {escape(note)}" for note in digest.caveats(report)))
    return shorten(_document(blocks), _LONGEST_SUMMARY)


def diff_markdown(comparison: Comparison) -> str:
    return _document([*_comparison(comparison), *_findings(comparison.new, "New findings")])


def tokens_markdown(tokens: TokenReport) -> str:
    return _document([*_tokens(tokens), escape(digest.method_line(tokens))])


def escape(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", printable(text))


def table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """The cells are escaped."""
    names = list(header)
    lines = [names, ["---"] * len(names), *([escape(str(cell)) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _document(blocks: Iterable[str]) -> str:
    return "\n\n".join(blocks)


def _report(report: Report) -> Iterator[str]:
    yield f"# Audit of {escape(digest.title(report))}"
    yield f"**{digest.headline(report)}** {digest.coverage(report)}"
    if report.comparison:
        yield from _comparison(report.comparison)
    yield from _findings(report.findings, "Findings")
    if report.probe:
        yield "## Probe"
        calls = ((call.tool, call.kind, to_json(call.arguments), call.outcome) for call in report.probe.calls)
        yield table(("Tool", "Call", "Arguments", "Outcome"), calls)
        uncalled = ((", ".join(tools), why) for why, tools in digest.left_alone(report.probe))
        yield table(("Left alone", "Why"), uncalled)
    yield "## Clients"
    rows = (
        (
            row.client,
            "yes" if row.selected else "",
            digest.verdict_of(row),
            row.evidence,
            digest.cause_of(row, report),
        )
        for row in report.clients
        if row.selected or row.verdict.fails
    )
    yield table(("Client", "Selected", "Verdict", "Evidence", "Because of"), rows)
    yield from _tokens(report.tokens)
    yield "## Not covered"
    yield "\n".join(f"- {escape(note)}" for note in digest.caveats(report))
    if settings := "\n\n".join(map(digest.settings_for, report.review.dismissed)):
        yield "To keep these dismissals, add them to schema-auditor.toml:"
        yield "\n".join(f"    {printable(line)}" for line in settings.split("\n"))
    yield f"## {digest.checklist_title(report)}"
    yield table(("Item", "Status"), ((entry.item, entry.status) for entry in report.checklist))


def _findings(findings: list[Finding], heading: str) -> Iterator[str]:
    if findings:
        yield f"## {heading}"
    for group in grouped(findings):
        yield f"### {group.severity}: `{group.rule}`"
        if group.hint:
            # A rule's own text is Markdown, but a finding's hint may quote the server.
            is_ours = group.rule in all_rules() and group.hint == all_rules()[group.rule].doc["Fix"]
            yield f"Fix: {group.hint if is_ours else escape(group.hint)}"
        rows = (
            (
                found.subject or "(server)",
                f"{found.pointer} {found.location}".strip(),
                found.message + f" {found.hint}" * (found.hint != group.hint),
            )
            for found in group.lines()
        )
        yield table(("Tool", "Place", "Finding"), rows)


def _comparison(comparison: Comparison) -> Iterator[str]:
    yield "## Since the baseline"
    yield digest.progress_line(comparison)
    rows = [
        (
            change.impact,
            change.tool,
            f"{change.pointer} {change.location or ''}".strip(),
            digest.change_text(change),
            "" if change.example is None else to_json(change.example),
        )
        for change in comparison.changes
    ]
    if rows:
        yield table(("Impact", "Tool", "Place", "Change", "Now refused"), rows)


def _tokens(tokens: TokenReport) -> Iterator[str]:
    yield "## Tokens"
    yield escape(f"In all, {digest.token_line(tokens)}. Each request costs {tokens.overhead:,} more.")
    yield from (escape(digest.cost_line(cost)) for cost in tokens.clients)
    ranked = sorted(tokens.tools, key=lambda tool: -tool.tokens)
    yield table(("Tool", "Tokens"), ((tool.name, f"{tool.tokens:,}") for tool in ranked))
