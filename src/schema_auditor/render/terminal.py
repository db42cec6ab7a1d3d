"""Reports for a person at a terminal. Audited text only ever enters a `Text`, which reads no markup."""

from collections.abc import Iterable, Iterator
from io import StringIO

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from schema_auditor.model.change import Change
from schema_auditor.model.codec import to_json
from schema_auditor.model.observation import ProbeLog
from schema_auditor.model.report import Comparison, Report
from schema_auditor.model.rule import Rule
from schema_auditor.model.setup import Setup
from schema_auditor.model.severity import INFO
from schema_auditor.model.text import count, printable, quote, shorten
from schema_auditor.model.tokens import TokenReport, ToolTokens
from schema_auditor.render import digest
from schema_auditor.render.groups import Group, by_urgency, grouped
from schema_auditor.rules.declare import all_rules

_COLOURS = {
    **dict.fromkeys(("error", "fail", "fails", "breaking", "request-fails", "tools-dropped"), "red"),
    **dict.fromkeys(("warning", "needs-work", "undecided", "altered"), "yellow"),
    **dict.fromkeys(("pass", "ready", "compatible", "works"), "green"),
    **dict.fromkeys(("info", "rules-pass"), "blue"),
    "not-checked": "dim",
}
_MARKS = {"pass": "✔", "fail": "✘", "not-checked": "·"}
_BAR_WIDTH = 24
_MOST_PER_RULE = 5
_MOST_FIRST = 3
_MOST_BARS = 12
_TABLE_MARGIN = (0, 0, 0, 2)

Parts = Iterator[RenderableType]


def draw(parts: Parts, *, colour: bool, width: int) -> str:
    page = StringIO()
    console = Console(
        file=page, force_terminal=colour, color_system="standard" if colour else None, width=width
    )
    for part in parts:
        console.print(part, soft_wrap=isinstance(part, Text) and bool(part.no_wrap))
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def report_parts(report: Report, *, everything: bool = False) -> Parts:
    style = f"bold {_COLOURS[report.outcome]}"
    yield _line(
        (f"{report.outcome}  ", style),
        (digest.title(report), "bold"),
        (f"  {digest.conditions(report)}", "dim"),
    )
    groups = grouped(report.findings, report.new)
    infos = [] if everything else [group for group in groups if group.severity is INFO]
    yield from _findings(groups[: len(groups) - len(infos)], None if everything else _MOST_PER_RULE)
    if infos:
        yield from _info_by_rule(infos)
    if report.probe:
        yield from _probe(report.probe, everything)
    yield _heading("Clients", "  selected ones in bold, each with its cause and our evidence")
    yield _clients(report)
    yield _heading("Tokens", f"  {digest.token_line(report.tokens, unit='')}")
    yield from _bars(report.tokens, None if everything else _MOST_BARS)
    if report.comparison:
        yield from comparison_parts(report.comparison)
    yield _heading(digest.checklist_title(report))
    for entry in report.checklist:
        note = " (not checked)" if entry.status == "not-checked" else ""
        yield _line((f"  {_MARKS[entry.status]} ", _COLOURS[entry.status]), (entry.item, ""), (note, "dim"))
    yield ""
    yield from (_line((note, "dim")) for note in digest.caveats(report))
    # A terminal shows the end, so that must be enough to start on.
    if first := by_urgency(groups)[:_MOST_FIRST]:
        yield _heading("Fix first")
    for group in first:
        line = group.lines()[0]
        yield _place(
            line.subject, line.location, (f"{group.severity} {group.rule} ", _COLOURS[group.severity])
        )
        yield _indented((f"{line.message} ", ""), (f"→ {line.hint}", "green"), by=4)
    yield _heading(digest.coverage(report), style="")
    yield Text(digest.headline(report), style, no_wrap=True)


def comparison_parts(comparison: Comparison) -> Parts:
    yield _heading("Since the baseline")
    for change in comparison.changes:
        yield from _change(change)
    if comparison.identical:
        yield _indented((digest.NOT_REBUILT, "yellow"))
    yield _indented((digest.progress_line(comparison), ""))


def diff_parts(comparison: Comparison) -> Parts:
    yield from _findings(grouped(comparison.new, {one.fingerprint for one in comparison.new}), _MOST_PER_RULE)
    yield from comparison_parts(comparison)


def token_parts(tokens: TokenReport) -> Parts:
    yield _line((digest.token_line(tokens), "bold"))
    yield from _bars(tokens, None)
    yield from (_line((digest.cost_line(cost), "")) for cost in tokens.clients)
    yield _line((f"Each request that has tools costs {tokens.overhead:,} more.", "dim"))
    yield _line((digest.method_line(tokens), "dim"))


def setup_parts(setup: Setup) -> Parts:
    table = _grid("left", "left", "right", "left", "left")
    most = max((server.tokens for server in setup.servers), default=0)
    for server in setup.servers:
        size = f"{count(server.tools, 'tool')}, {count(server.errors, 'error')}"
        facts = f"{server.outcome}, {size}, score {server.score}"
        name, clients = _line((server.name, "bold")), _line((", ".join(server.clients), "dim"))
        table.add_row(name, _bar(server.tokens, most), f"{server.tokens:,}", facts, clients)
    yield _line(
        ("Tokens when loaded", "bold"), (f"  {setup.model}" + " (estimated)" * (not setup.exact), "dim")
    )
    yield Padding(table, _TABLE_MARGIN)
    for client, total in setup.totals.items():
        yield _indented(
            (f"{client}: {setup.at_start[client]:,} at the start, {total:,} in all when loaded", "bold")
        )
    sections = {
        "Savings": setup.savings,
        "Names that clash": setup.clashes,
        "Tools that overlap": setup.overlaps,
        "Not reached": [f"{missed.name}: {missed.reason}" for missed in setup.not_reached],
        "Not read": setup.unread,
        "Disabled, and left off": setup.disabled,
        "Cannot be seen": setup.unseen,
    }
    for heading, lines in sections.items():
        if lines:
            yield _heading(heading)
            yield from (_indented((part, "")) for line in lines for part in line.splitlines())


def rule_parts(rules: Iterable[Rule]) -> Parts:
    table = _grid("left", "left", "left")
    for rule in rules:
        severity = _line((rule.severity, _COLOURS[rule.severity]), (" (strict)" * rule.strict, "dim"))
        table.add_row(_line((rule.id, "bold")), severity, _line((rule.doc["Summary"], "")))
    yield table


def _findings(groups: list[Group], most: int | None) -> Parts:
    for group in groups:
        yield ""
        times = f" ×{len(group.findings)}" if len(group.findings) > 1 else ""
        yield _line(
            (group.severity, f"bold {_COLOURS[group.severity]}"), (f" {group.rule}", "bold"), (times, "dim")
        )
        lines = group.lines(across_tools=most is not None)
        for line in lines[:most]:
            place = f"{line.pointer} {line.location}"
            yield _place(line.subject, place, ("new " if line.is_new else "", "magenta"))
            yield _indented((line.message, ""), by=4)
            if line.hint != group.hint:
                yield _indented((f"→ {line.hint}", "green"), by=4)
        if more := len(lines) - len(lines[:most]):
            yield _indented((f"and {more:,} more (--all shows them)", "dim"))
        if group.hint:
            yield _indented((f"→ {group.hint}", "green"))


def _info_by_rule(groups: list[Group]) -> Parts:
    yield _heading("info", "  --all shows each", style=f"bold {_COLOURS[INFO]}")
    table = _grid("left", "right", "left")
    for group in groups:
        summary = all_rules()[group.rule].doc["Summary"]
        table.add_row(group.rule, _line((f"×{len(group.findings)}", "dim")), _line((summary, "dim")))
    yield Padding(table, _TABLE_MARGIN)


def _change(change: Change) -> Parts:
    yield _place(
        change.tool,
        f"{change.pointer} {change.location or ''}",
        (f"{change.impact} ", _COLOURS[change.impact]),
    )
    yield _indented((digest.change_text(change), ""), by=4)
    if change.example is not None:
        yield _indented((f"Now refused: {shorten(to_json(change.example), 400)}", "dim"), by=4)


def _probe(log: ProbeLog, everything: bool) -> Parts:
    calls = log.calls if everything else log.best_calls
    rest = ", one shown for each tool (--all shows all)" * (len(calls) < len(log.calls))
    yield _heading("Probe", f"  {count(len(log.calls), 'call')}{rest}")
    table = _grid("left", "left", "left", "left")
    for call in calls:
        failed = call.is_valid and bool(call.excerpt)
        cells = (
            (call.tool, "cyan"),
            (call.kind, ""),
            (call.outcome, ""),
            (shorten(to_json(call.arguments), 60) + f" {quote(call.excerpt, 100)}" * failed, "dim"),
        )
        table.add_row(*map(_line, cells))
    yield Padding(table, _TABLE_MARGIN)
    if blocked := log.not_set_up:
        yield _indented(
            (", ".join(blocked), "cyan"), (" untested: a key, a setting or a connection is missing", "dim")
        )
    for reason, tools in digest.left_alone(log):
        yield _indented((", ".join(tools), "cyan"), (f" left alone: {reason}", "dim"))


def _clients(report: Report) -> RenderableType:
    table = _grid("left", "left")
    for verdict, rows in digest.clients_by_verdict(report.clients).items():
        names = Text(", ").join(
            _line((digest.client_label(row), "bold" if row.selected else "dim")) for row in rows
        )
        table.add_row(_line((verdict, _COLOURS[rows[0].verdict])), names)
    return Padding(table, _TABLE_MARGIN)


def _bars(tokens: TokenReport, most: int | None) -> Parts:
    ranked = sorted(tokens.tools, key=lambda tool: -tool.tokens)
    table = _grid("left", "left", "right", "left")
    for tool in ranked[:most]:
        name = _line((shorten(tool.name, 40), "cyan"))
        table.add_row(name, _bar(tool.tokens, ranked[0].tokens), f"{tool.tokens:,}", _largest_fields(tool))
    yield Padding(table, _TABLE_MARGIN)
    if most and (rest := ranked[most:]):
        yield _indented(
            (f"and {sum(tool.tokens for tool in rest):,} in {count(len(rest), 'smaller tool')}", "dim")
        )


def _largest_fields(tool: ToolTokens) -> Text:
    largest = sorted(tool.fields, key=lambda part: -part.tokens)[:2]
    return _line((", ".join(f"{shorten(part.field, 24)} {part.tokens:,}" for part in largest), "dim"))


def _bar(value: int, most: int) -> Text:
    return Text(
        "━" * max(1, round(_BAR_WIDTH * value / (most or 1))), "magenta", no_wrap=True, overflow="crop"
    )


def _grid(*alignments: str) -> Table:
    table = Table.grid(padding=(0, 2))
    for alignment in alignments:
        table.add_column(justify="right" if alignment == "right" else "left", overflow="fold")
    return table


def _place(tool: str | None, pointer: str, mark: tuple[str, str]) -> RenderableType:
    return _indented(mark, (shorten(tool or "(server)", 100), "cyan"), (f" {shorten(pointer, 900)}", "dim"))


def _heading(text: str, note: str = "", style: str = "bold") -> Text:
    return Text("\n") + _line((text, style), (note, "dim"))


def _indented(*spans: tuple[str, str], by: int = 2) -> RenderableType:
    return Padding.indent(_line(*spans), by)


def _line(*spans: tuple[str, str]) -> Text:
    return Text.assemble(*((printable(str(text)), style) for text, style in spans))
