"""Fills the page's template. Everything is escaped, and the page's policy lets only its own script run."""

import base64
import hashlib
import html
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from schema_auditor.model.codec import to_json
from schema_auditor.model.finding import Fix
from schema_auditor.model.json_value import Json
from schema_auditor.model.options import ACCEPTED_FILE
from schema_auditor.model.report import Report
from schema_auditor.model.text import QUOTED, count, printable, shorten
from schema_auditor.model.tokens import TokenReport, ToolTokens
from schema_auditor.model.version import __version__
from schema_auditor.render import digest
from schema_auditor.render.groups import by_urgency, grouped
from schema_auditor.rules.declare import all_rules

_LONG_WORD = re.compile("[^ ]{31,}")
_QUOTED_OR_CODE = re.compile(f"({QUOTED}|`[^`]+`)")


def report_html(report: Report, body: str) -> str:
    return _page(f"{report.outcome}: {digest.title(report)}", body, "file.js")


def app_html() -> str:
    """The same page with no report in it. It asks its host for a `report_body`."""
    return _page("schema-auditor", "", "app.js")


def report_body(report: Report, tokens: TokenReport, safe_saving: int) -> str:
    """`tokens` must be broken down by field."""
    groups = [(group, group.lines(across_tools=False)) for group in grouped(report.findings, report.new)]
    return _template("report.html").render(
        report=report,
        digest=digest,
        groups=groups,
        to_fix=by_urgency(group for group, _ in groups),
        anchors={
            (one.rule, one.index, one.pointer): line.findings[0].fingerprint
            for _, lines in groups
            for line in lines
            for one in line.findings
        },
        rules=all_rules(),
        accepted_file=ACCEPTED_FILE,
        tokens=tokens,
        safe_saving=safe_saving,
    )


def _page(title: str, body: str, own_script: str) -> str:
    script = _asset("page.js") + _asset(own_script)
    return _template("page.html").render(
        title=title,
        version=__version__,
        body=Markup(body),
        style=Markup(_asset("page.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


@cache
def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: (
            printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
        ),
    )
    environment.filters.update(
        json=to_json,
        short=shorten,
        printable=printable,
        counted=count,
        number="{:,}".format,
        prose=_prose,
        name=_name,
        diff=_diff_lines,
        by_kind=_tokens_by_kind,
    )
    return environment.from_string(_asset(name))


def _prose(text: str) -> Markup:
    """Our backticks mark code. Those inside quotation marks are the server's, and stay."""
    parts = (
        f"<code>{_name(part[1:-1])}</code>" if position % 2 and part[0] == "`" else _name(part)
        for position, part in enumerate(_QUOTED_OR_CODE.split(text))
    )
    return Markup("".join(parts))


def _name(text: object) -> Markup:
    """Lets a long name or path wrap between its words."""
    escaped = html.escape(printable(str(text)))
    return Markup(_LONG_WORD.sub(lambda word: re.sub("[/_.,]", r"\g<0><wbr>", word[0]), escaped))


def _tokens_by_kind(tool: ToolTokens) -> Counter[str]:
    totals: Counter[str] = Counter()
    for part in tool.fields:
        if part.pointer.startswith("/inputSchema/"):
            kind = "parameters" if part.pointer.startswith("/inputSchema/properties/") else "definitions"
        else:
            kind = "description" if part.pointer == "/description" else "other"
        totals[kind] += part.tokens
    return totals


def _diff_lines(fix: Fix) -> Iterator[tuple[str, str]]:
    """Each line's kind and text. A patch's `test` operations hold the old values."""
    old = {step["path"]: step["value"] for step in fix.patch if step["op"] == "test"}
    for step in fix.patch:
        if step["op"] == "move":
            yield from (("removed", f"- {step['from']}"), ("added", f"+ {step['path']}"))
        elif step["op"] != "test":
            yield "place", f"@@ {step['path']}"
            if step["path"] in old:
                yield from _value_lines("removed", "-", old[step["path"]])
            if "value" in step:
                yield from _value_lines("added", "+", step["value"])


def _value_lines(kind: str, sign: str, value: Json) -> Iterator[tuple[str, str]]:
    return ((kind, f"{sign} {line}") for line in to_json(value, indent=2).split("\n"))
