import subprocess
import sys

from schema_auditor import Command, audit
from schema_auditor.clients.declare import default_clients
from tests.support.auditor import AUDITOR


def test_our_server_is_the_example_that_it_preaches(home, monkeypatch):
    monkeypatch.chdir(home)
    clients = [*default_clients(), "codex", "vscode", "cursor", "gemini-cli"]
    report = audit(Command((*AUDITOR, "serve")), profile="strict", clients=clients, probe=True)
    assert [finding for finding in report.findings if finding.severity != "info"] == []
    assert len({call.tool for call in report.probe.calls}) >= 5
    assert {row.verdict for row in report.clients if row.selected} <= {"works", "altered"}
    assert (report.summary.tools, report.tokens.total <= 3300) == (11, True)
    assert "fail" not in {entry.status for entry in report.checklist}


def test_our_tools_are_within_budget_where_tokens_are_estimated():
    script = (
        "from schema_auditor.analysis.tokens import count; count.HAS_CTOK = False;"
        "from schema_auditor import tokens; from schema_auditor.server.definitions import TOOLS;"
        "cost = tokens(TOOLS); print(cost.exact, cost.total <= 3300)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "True"]
