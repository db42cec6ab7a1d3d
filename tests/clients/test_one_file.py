"""A client is one file. These add such files to a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import schema_auditor
from schema_auditor.analysis.views import Server
from schema_auditor.clients.limit import Fault
from schema_auditor.engine.dispatch import run_rules
from schema_auditor.engine.judge import context_for
from schema_auditor.model.catalog import Catalog, Wire
from schema_auditor.model.observation import Ending, Mismatch, Size
from schema_auditor.model.options import Options
from schema_auditor.rules.behavior._calls import probed
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import all_rules
from schema_auditor.rules.spec._prelude import MODERN, captured
from tests.mocks.scripted import StdioMock
from tests.support.auditor import cli, write_json
from tests.support.corpus import ROOT

IMPORTS = """
from schema_auditor.clients.config import SHELL, Config, ConfigFile, Folder
from schema_auditor.clients.declare import Client
from schema_auditor.clients.evidence import RUN, Evidence
from schema_auditor.clients.limit import CHANGE, DROP, Fault, Limit
from schema_auditor.clients.rewrite import begin

SEEN = Evidence(RUN, "2027-01", "https://example.com/")
"""
ACME = """
CLIENT = Client(
    "acme",
    (Limit(Fault.NAME_LENGTH, DROP, SEEN, most=20), Limit(Fault.KEYWORD, DROP, SEEN, refused="maximum")),
    is_default=True,
    prefix="acme_{server}_",
    config=Config(
        (ConfigFile("user", "acme/servers.json", SHELL),),
        {"acme": Folder("ACME_HOME", "~/.acme")},
        sets={"ACME": "1"},
    ),
    preview=lambda tool, server: begin(tool, "acme", server.name),
)
"""


@pytest.fixture
def add_client(tmp_path, monkeypatch):
    copy = shutil.copytree(Path(schema_auditor.__file__).parent, tmp_path / "copy" / "schema_auditor")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (copy.parent, ROOT))))
    return lambda name, text: (copy / "clients" / "known" / f"{name}.py").write_text(IMPORTS + text)


def test_a_new_file_gives_a_config_a_verdict_and_a_preview(add_client, home, tmp_path):
    add_client("acme", ACME)
    mock = StdioMock(tmp_path, tools=[tool({"copies": param("integer", maximum=3)}), tool(name="ping")])
    entry = {"command": mock.argv[0], "args": mock.argv[1:]}
    write_json(home / ".acme/servers.json", {"mcpServers": {"billing": entry}})

    report = json.loads(cli("audit", "--format", "json", "billing").stdout)
    row = report["clients"][-1]
    assert (row["client"], row["verdict"]) == ("acme", "tools-dropped")
    assert row["selected"]
    assert "acme" in cli("audit", "--help").stdout
    assert cli("audit", "--client", "acme", "billing").returncode == 1
    assert row["rules"] == ["keyword-unsupported", "name-too-long"]
    assert mock.launches[0]["env"]["ACME"] == "1"
    assert "acme_billing_ping" in cli("preview", "--client", "acme", "billing").stdout


def test_an_unknown_fault_fails_at_import(add_client):
    add_client("acme", ACME.replace("Fault.KEYWORD", "Fault.KEYWROD"))
    code = "import schema_auditor.clients.known.acme"
    assert "KEYWROD" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr


def test_every_fault_is_raised_by_a_rule(add_client):
    """Each fault gets a client of the same name, which nothing else hurts."""
    for fault in Fault:
        limit = f"Limit(Fault.{fault.name}, CHANGE, SEEN)"
        add_client(fault, f'CLIENT = Client("{fault}", ({limit},), respell=lambda name: name[:3])')
    code = f"from tests.clients.{Path(__file__).stem} import hurt_clients; print(*hurt_clients())"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert " ".join(set(Fault) - set(ran.stdout.split())) == ""


def hurt_clients():
    catalogs = [case.catalog for rule in all_rules().values() for case in rule.bad] + beyond_the_cases()
    for catalog in catalogs:
        for raised in run_rules(Server(catalog), context_for(catalog, Options())).raised:
            yield from (fact.client for fact in raised.issue.clients)
            yield from re.findall(r"of which (\w+)", raised.issue.message)


def beyond_the_cases():
    inputs = {
        "": param(),
        "1st": {"enum": [1, [2]]},
        "both": {"allOf": [param(), param("integer", anyOf=[{}])]},
        "lines": param("array", items=3),
        "odd": 3,
        "listed": [],
        "worded": "true",
    }
    outputs = {
        "any": True,
        "lost": {"$ref": "#/$defs/Lost"},
        "pair": param("array", items=[param()]),
    }
    return [
        Catalog([tool(inputs, outputSchema={"type": "object", "properties": outputs})]),
        captured(Wire(pages=({"resultType": "complete", "ttlMs": -1, "cacheScope": "private"},)), MODERN),
        probed(mismatch=Mismatch("/outputSchema", "has a bad date", only_format=True)),
        probed(Ending.TOOL_ERROR, excerpt="No invoice has that id.", size=Size(characters=9)),
    ]
