import json
import re
import subprocess

import pytest
from mcp.shared.exceptions import MCPError

from schema_auditor.rules.cases import param, tool
from tests.mocks.scripted import StdioMock
from tests.support.auditor import AUDITOR, ERAS, FLAWED, auditor, rules_in, write_json
from tests.support.published import FOLDER, needs_node

pytestmark = pytest.mark.anyio

DOTTED = tool(name="invoices.get")


def configure_mock(home, folder):
    mock = StdioMock(folder)
    write_json(
        home / ".claude.json", {"mcpServers": {"clock": {"command": mock.argv[0], "args": mock.argv[1:]}}}
    )


@pytest.mark.parametrize("era", ERAS)
async def test_every_tool_resource_and_prompt_through_the_python_client(era, home, tmp_path):
    configure_mock(home, tmp_path)
    async with auditor("--allow-any-command", era=era) as agent:
        steps = []

        async def on_progress(done, total, message):
            steps.append(message)

        result = await agent.client.call_tool(
            "audit_server", {"command": FLAWED}, progress_callback=on_progress
        )
        audit = result.structured_content
        report_id = audit["report_id"]
        assert agent.client.protocol_version == era
        assert steps[0].startswith("Starting")
        assert audit["counts"]["tools"] == 4
        assert "anthropic" in audit["clients"]["request fails"]
        assert all(text in result.content[0].text for text in (report_id, *rules_in(audit)))

        assert result.content[1].uri == f"schema-auditor://reports/{report_id}/findings"
        assert "nesting-deep" in await agent.read(f"reports/{report_id}/findings")
        report = json.loads(await agent.read(f"reports/{report_id}"))
        assert report["summary"] == audit["counts"]
        assert (await agent.read(f"reports/{report_id}/markdown")).startswith("# Audit of library")
        assert len(json.loads(await agent.read(f"reports/{report_id}/fixed"))["tools"]) == 4
        assert "nesting-deep" in await agent.read("rules")
        assert "**Why:**" in await agent.read("rules/nesting-deep")

        assert (await agent.call("audit_tool_definition", tool=DOTTED))["counts"]["error"] == 1
        cost = await agent.call("estimate_token_cost", report_id=report_id)
        assert (cost["total"], cost["tools"][0]["name"]) == (report["tokens"]["total"], "search_books")
        suggestion = await agent.call(
            "suggest_description", report_id=report_id, name="getBook", returns="its shelf"
        )
        assert "Returns its shelf." in suggestion["text"]
        assert (await agent.call("fix_tools", report_id=report_id))["fixes"][0]["tokens_saved"] > 0
        queries = [{"query": "the whole catalogue", "expected": "get_catalogue"}]
        assert (await agent.call("check_tool_search", report_id=report_id, queries=queries))["results"][0][
            "rank"
        ] == 1
        probed = await agent.call("probe_server", report_id=report_id)
        assert "error-as-success" in rules_in(probed)
        assert (await agent.call("audit_setup"))["servers"][0]["tools"] == 1
        assert (await agent.call("read_report", report_id=report_id))["total"] == len(report["findings"])
        preview = await agent.call("read_report", report_id=report_id, tool="search_books", preview="codex")
        assert "maximum" not in json.dumps(preview["previews"][0]["definition"])
        assert "z." in (await agent.call("explain_rule", rule="nesting-deep"))["zod"]

        for listed in (await agent.client.list_prompts()).prompts:
            prompt = await agent.client.get_prompt(listed.name, {"server": "library"})
            assert "The server: library" in prompt.messages[0].content.text


@needs_node
@pytest.mark.parametrize("sdk", ["1", "2"])
def test_every_tool_through_the_typescript_client(sdk, home, tmp_path):
    configure_mock(home, tmp_path)
    script = [FOLDER / "drive_auditor.mjs", sdk, json.dumps(AUDITOR), json.dumps(FLAWED)]
    seen = json.loads(subprocess.run(["node", *script], capture_output=True, check=True, cwd=home).stdout)
    assert len(seen["listed"]) == 11
    assert seen["failed"] == dict.fromkeys(seen["listed"], False)
    assert seen["report"]["summary"]["tools"] == 4
    assert len(seen["questions"]) == 1


async def test_bad_calls_say_what_to_do(home):
    write_json(home / ".claude.json", {"mcpServers": {"clock": {"command": "clock"}}})
    async with auditor() as agent:
        for name, arguments, expected in [
            ("audit_server", {}, 'Configured: "clock"'),
            ("audit_server", {"server": "clok"}, 'Configured: "clock"'),
            ("audit_server", {"file": "nowhere.json"}, f"Looked in {home}"),
            ("audit_server", {"file": "a.json", "url": "b"}, "only one of"),
            ("audit_server", {"command": "python server.py"}, 'must have type "array"'),
            ("audit_server", {"comand": ["x"]}, 'Did you mean "command"'),
            ("audit_server", {"command": ["x"], "env": ["UNSET_KEY"]}, 'lacks "UNSET_KEY"'),
            ("audit_server", {"baseline": "../../x"}, "Audit the server again"),
            ("audit_tool_definition", {}, 'Missing "tool"'),
            ("audit_tool_definition", {"tool": {}, "clients": ["claude"]}, "claude-code"),
            ("estimate_token_cost", {}, "either `tools` or `report_id`"),
            ("estimate_token_cost", {"tools": [], "model": "llama"}, "claude-opus-5"),
            ("explain_rule", {"rule": "nesting-dep"}, 'Did you mean "nesting-deep"'),
        ]:
            assert expected in await agent.failure(name, **arguments)
        inline = (await agent.call("audit_server", tools=[tool()]))["report_id"]
        assert "live server" in await agent.failure("probe_server", report_id=inline)
        assert "pass the new `tools`" in await agent.failure("audit_server", baseline=inline)
        assert "cursor" in await agent.failure("read_report", report_id=inline, cursor="x")
        with pytest.raises(MCPError, match="Unknown tool"):
            await agent.client.call_tool("audit", {})
        with pytest.raises(MCPError, match="no report"):
            await agent.read("reports/0")


async def test_malformed_tools_are_findings():
    async with auditor() as agent:
        answer = await agent.call("audit_server", tools=[tool(), 7, {"name": "x"}, None])
        assert (answer["counts"]["tools"], answer["counts"]["error"] >= 3) == (4, True)
        assert (await agent.call("audit_tool_definition", tool={"name": "x", "input_schema": {}}))["counts"][
            "error"
        ]


async def test_pages_hold_every_finding_and_every_fix_once():
    tools = [
        tool({f"size_{number}": param(title=f"Size {number}")}, name=f"get.invoice_{number}")
        for number in range(450)
    ]
    async with auditor() as agent:
        audit = await agent.call("audit_server", tools=tools)
        assert "read_report" in audit["left_out"]

        async def pages(name, **arguments):
            found = [await agent.call(name, report_id=audit["report_id"], **arguments)]
            while cursor := found[-1].get("next_cursor"):
                found.append(await agent.call(name, report_id=audit["report_id"], cursor=cursor, **arguments))
            assert len(found) > 1
            return found

        errors = await pages("read_report", severity="error")
        names = [entry["name"] for entry in tools]
        assert re.findall(r"get\.invoice_\d+", str(errors)) == names
        renames = await pages("fix_tools", unsafe=True, rule="name-unportable")
        assert [name for page in renames for fix in page["fixes"] for name in fix["for_tools"]] == names


async def test_a_baseline_repeats_its_source_and_options_after_a_restart(home):
    file = write_json(home / "tools.json", [tool()])
    async with auditor() as agent:
        first = await agent.call("audit_server", file="tools.json", profile="strict", clients=["codex"])
    async with auditor(cwd="/") as agent:
        again = await agent.call("audit_server", baseline=first["report_id"])
        assert (again["counts"], again["clients"]) == (first["counts"], first["clients"])
        assert "rebuilt?" in again["next"]
        write_json(file, [])
        gone = await agent.call("audit_server", baseline=first["report_id"])
        assert gone["since_baseline"]["changes"][0]["impact"] == "breaking"
        assert (await agent.call("read_report", report_id=gone["report_id"], view="changes"))["total"] == 1


async def test_settings_are_honoured(home):
    (home / "schema-auditor.toml").write_text('[[ignore]]\ntool = "invoices.*"\nreason = "Frozen."\n')
    async with auditor() as agent:
        answer = await agent.call("audit_server", tools=[DOTTED])
    assert answer["counts"]["error"] == 0
    assert "by settings" in str(answer["not_covered"])


@pytest.mark.parametrize(
    ("revision", "kinds"), [("2025-03-26", ["text"]), ("2025-06-18", ["text", "resource_link"])]
)
def test_links_go_only_to_revisions_that_have_them(revision, kinds, home):
    greeting = {
        "protocolVersion": revision,
        "capabilities": {},
        "clientInfo": {"name": "old", "version": "1"},
    }
    messages = [
        {"id": 1, "method": "initialize", "params": greeting},
        {"method": "notifications/initialized"},
        {
            "id": 2,
            "method": "tools/call",
            "params": {"name": "audit_server", "arguments": {"tools": [tool()]}},
        },
    ]
    with subprocess.Popen(
        [*AUDITOR, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=home
    ) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            reply = json.loads(server.stdout.readline()) if "id" in message else None
    assert [block["type"] for block in reply["result"]["content"]] == kinds


async def test_a_fix_that_many_tools_share_is_listed_once():
    tools = [tool({"size": param(title="Size")}, name=f"get_{name}") for name in ("invoice", "payer")]
    async with auditor() as agent:
        [fix] = (await agent.call("fix_tools", tools=tools))["fixes"]
    assert fix["for_tools"] == ["get_invoice", "get_payer"]


async def test_the_saving_counts_fixes_of_a_habit_that_is_shown_once():
    tools = [tool({"size": param(title="Size")}, name=f"get_{name}") for name in ("invoice", "payer")]
    async with auditor() as agent:
        [fix] = (await agent.call("fix_tools", tools=tools))["fixes"]
        cost = await agent.call("estimate_token_cost", tools=tools)
    assert cost["safe_fixes_would_save"] == fix["tokens_saved"] > 0


async def test_a_linked_report_is_listed_and_read_in_small_pages():
    tools = [{"name": f"t{number}", "inputSchema": {"properties": {"a b": 1}}} for number in range(400)]
    async with auditor(era="2025-11-25") as agent:
        uri = (await agent.client.call_tool("audit_server", {"tools": tools})).content[1].uri
        assert uri in [listed.uri for listed in (await agent.client.list_resources()).resources]
        first = json.loads(text := await agent.read(uri.partition("://")[2]))
        second = json.loads(await agent.read(f"{uri.partition('://')[2]}/{first['next_cursor']}"))
    assert len(text) < 8000 and f"{uri}/{first['next_cursor']}" in first["next"]
    assert second["findings"] != first["findings"]
