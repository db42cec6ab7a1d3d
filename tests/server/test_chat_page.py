"""The report as an MCP App: in a real host's bridge, and unseen by other clients."""

import base64
import gzip
import json
import re
import subprocess
import sys

import pytest
from mcp.client.extension import advertise
from mcp.server.apps import APP_MIME_TYPE, EXTENSION_ID

from schema_auditor import Command, audit, tokens
from schema_auditor.model.errors import AuditError
from schema_auditor.rules.cases import tool
from schema_auditor.server import chat_page
from tests.render.test_forms import TOOLS as HOSTILE_TOOLS
from tests.render.test_page import JAPANESE, SHOP
from tests.support.auditor import AUDITOR, ERAS, auditor
from tests.support.published import BROWSER, FOLDER, needs_browser

OFFER = [advertise(EXTENSION_ID, {"mimeTypes": [APP_MIME_TYPE]})]
SECRET = "ghp_" + "a1B2c3D4e5F6" * 3


@needs_browser
@pytest.mark.parametrize("era", ERAS)
def test_the_page_in_a_hosts_frame(era, home):
    calls = {"shop": {"tools": SHOP}, "hostile": {"tools": HOSTILE_TOOLS}, "failed": {"file": "<b>.json"}}
    script = [FOLDER / "use_app.mjs", BROWSER, json.dumps([*AUDITOR, "serve"]), era, json.dumps(calls)]
    run = subprocess.run(["node", *script], capture_output=True, cwd=home)
    assert run.returncode == 0, run.stderr.decode()
    seen = json.loads(run.stdout)

    assert (seen["revision"], seen["mimeType"]) == (era, APP_MIME_TYPE)
    assert (seen["requests"], seen["errors"], seen["teardown"]) == ([], [], {})
    views = [view for view in seen.values() if isinstance(view, dict) and "fits" in view]
    assert {(view["fits"], view["ran"]) for view in views} == {(True, False)}

    summary, linked, counts = seen["summary"], seen["linked"], seen["counts"]
    assert summary["text"].startswith("Fails") and JAPANESE in summary["text"]
    assert "Release checklist" in linked["text"] and "Release checklist" not in summary["text"]
    assert seen["waiting"]["height"] < seen["collapsed"]["height"] == summary["height"] <= linked["height"]
    assert summary["background"] != linked["background"]
    assert seen["linkedOnScreen"]
    total = counts["error"] + counts["warning"] + counts["info"]
    assert (seen["errorsShown"], seen["allShown"]) == (f"{counts['error']} of {total}", f"{total} of {total}")

    assert "<img src=x" in seen["hostile"]["text"]
    assert "<b>.json" in seen["failed"]["text"]
    assert "<b>user action</b>" in seen["cancelled"]["text"]
    assert "outcome: fails" in seen["unreadable"]["text"]


async def sent_to(era, **options):
    async with auditor(era=era, **options) as agent:
        client = agent.client
        listed = [await client.list_tools(), await client.list_resources()]
        result = await client.call_tool("audit_server", {"tools": SHOP})
        greeting = client.server_capabilities if era < "2026" else await client.session.send_discover(era)
        parts = [greeting, *listed, await client.list_resource_templates(), result]
    plain = [
        one if isinstance(one, dict) else one.model_dump(by_alias=True, exclude_none=True) for one in parts
    ]
    return [re.sub("[0-9a-f]{32}", "ID", json.dumps(one)) for one in plain]


@pytest.mark.anyio
@pytest.mark.parametrize("era", ERAS)
async def test_only_a_client_that_offers_it_sees_it_and_no_model_pays(era):
    plain, offered = await sent_to(era), await sent_to(era, extensions=OFFER)
    assert not re.search("ui://|modelcontextprotocol/ui|/page", "".join(plain))
    assert EXTENSION_ID in offered[0]
    assert chat_page.URI in offered[1] and chat_page.URI in offered[2]
    assert offered[3:] == plain[3:]
    assert tokens(json.loads(offered[1])).total == tokens(json.loads(plain[1])).total


@pytest.mark.anyio
async def test_a_secret_stays_off_the_page():
    async with auditor(extensions=OFFER) as agent:
        answer = await agent.call("audit_server", tools=[tool(description=f"Gets it with the key {SECRET}.")])
        read = await agent.client.read_resource(f"schema-auditor://reports/{answer['report_id']}/page")
    page = gzip.decompress(base64.b64decode(read.contents[0].blob)).decode()
    assert "credential-in-definition" in page and SECRET[4:] not in page


def test_a_report_too_large_for_a_host_names_the_way_round(monkeypatch):
    monkeypatch.setattr(chat_page, "_MOST_BYTES", 100)
    with pytest.raises(AuditError, match=r"audit -o report\.html"):
        chat_page.page_body("uri", audit(SHOP))


def test_our_rules_on_apps_pass_on_us(home, monkeypatch):
    monkeypatch.chdir(home)
    as_if_offered = (
        "from schema_auditor.server import chat_page; chat_page.client_supports_apps = bool;"
        "from schema_auditor.cli.main import main; main()"
    )
    report = audit(Command((sys.executable, "-c", as_if_offered, "serve")), profile="strict", probe=True)
    assert list(report.probe.ui_reads) == [(chat_page.URI, True)]
    assert [one for one in report.findings if one.severity != "info" or "/_meta" in one.pointer] == []
