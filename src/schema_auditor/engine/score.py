"""The 0-100 score. docs/report-format.md gives the formula."""

from collections import Counter, defaultdict
from math import floor

from schema_auditor.analysis.text.effects import is_called_a_reader
from schema_auditor.analysis.views import Tool
from schema_auditor.model.finding import Finding
from schema_auditor.model.severity import ERROR, INFO, WARNING
from schema_auditor.rules.declare import all_rules

_KEPT = {ERROR: 0.4, WARNING: 0.8}
_UNMARKED_WRITER = 0.87
"""On a server with no annotations, a client cannot tell which calls to ask about."""


def score(findings: list[Finding], tools: list[Tool]) -> int:
    """Each tool keeps a share of its points per finding; a finding on the server applies to every tool."""
    kept: defaultdict[int | None, float] = defaultdict(lambda: 1.0)
    repeats: Counter[tuple[int | None, str]] = Counter()
    for finding in findings:
        if finding.severity is not INFO:
            repeats[finding.index, finding.rule] += 1
            # One fault repeated over many parameters costs less than two different ones.
            share = all_rules()[finding.rule].weight / repeats[finding.index, finding.rule] ** 2
            kept[finding.index] *= _KEPT[finding.severity] ** share
    if repeats[None, "annotations-absent"]:
        for index, tool in enumerate(tools):
            kept[index] *= 1 if tool.is_app_only or is_called_a_reader(tool) else _UNMARKED_WRITER
    # A sound tool that no model sees earns nothing, and a faulty one costs as much as any other.
    shown = sum(not tool.is_app_only for tool in tools)
    mean = max(0.0, 1 - sum(1 - kept[index] for index in range(len(tools))) / shown) if shown else 0.0
    return floor(round(100 * mean * kept[None], 9))
