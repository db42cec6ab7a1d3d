import json
import subprocess

import pytest

from schema_auditor import fix
from schema_auditor.advise.cost import client_cost
from schema_auditor.analysis.views import Tool
from schema_auditor.model.catalog import ServerInfo
from schema_auditor.rules.cases import param, tool
from tests.mocks.scripted import StdioMock
from tests.support.auditor import ERAS, FLAWED, User, auditor, cli, write_json
from tests.support.published import GIT_SERVER, needs_git_server, needs_node, node_server

SECRET = "planted-" + "s3cr3t-value"


def entry(argv, **more):
    return {"command": str(argv[0]), "args": list(map(str, argv[1:])), **more}


@needs_node
@needs_git_server
@pytest.mark.anyio
async def test_a_new_users_configured_servers_work_with_no_flags(home, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    stranger = StdioMock(tmp_path)
    dying = StdioMock(tmp_path, start=[{"stderr": f"bad key {SECRET}"}, {"exit": 3}])
    servers = {
        "library": entry(FLAWED, env={"KEY": SECRET}),
        "git": entry([GIT_SERVER, "--repository", tmp_path]),
        "files": entry([*node_server("server-filesystem"), tmp_path]),
        "everything": entry(node_server("server-everything"), env={"API_TOKEN": "${PLANTED}"}),
        "dead": entry(dying.argv, env={"KEY": SECRET}),
    }
    write_json(home / ".claude.json", {"mcpServers": servers})
    write_json(tmp_path / ".mcp.json", {"mcpServers": {"stranger": entry(stranger.argv)}})

    async with auditor(cwd=tmp_path, env={"PLANTED": SECRET}) as agent:
        by_name = await agent.call("audit_server", server="everything")
        probed = await agent.call("probe_server", report_id=by_name["report_id"])
        setup = await agent.call("audit_setup")
        refusal = await agent.failure("audit_server", server="stranger")
        assert (await agent.call("read_report", report_id=setup["servers"][0]["report_id"]))["total"]
    typed = cli("setup", cwd=tmp_path, env={"PLANTED": SECRET})

    costs = [server["tokens"] for server in setup["servers"]]
    assert (len(costs), costs) == (4, sorted(costs, reverse=True))
    loaded = setup["tokens_when_loaded"]["claude-code"]
    assert setup["tokens_at_start"]["claude-code"] < sum(costs) < loaded
    assert "bad key" in setup["not_reached"][0]
    assert "consent" in setup["not_reached"][1]
    assert (typed.returncode, f"{loaded:,} in all" in typed.stdout) == (2, True)
    assert not stranger.launches
    stored = [path.read_text() for path in (home / ".cache").rglob("*.json")]
    assert len(stored) == 10
    assert SECRET not in json.dumps([by_name, probed, setup, refusal, typed.stdout, typed.stderr, stored])


@pytest.mark.anyio
@pytest.mark.parametrize("era", ERAS)
async def test_project_entries_are_asked_about_once_and_compared(era, tmp_path):
    ours = StdioMock(
        tmp_path, tools=[tool(), tool(name="delete_customer", description="Deletes a customer.")]
    )
    theirs = StdioMock(tmp_path, tools=[tool(), tool(name="remove_customer", description="Drops them.")])
    write_json(
        tmp_path / ".mcp.json", {"mcpServers": {"ours": entry(ours.argv), "theirs": entry(theirs.argv)}}
    )
    user = User("accept")
    async with auditor(era=era, user=user, cwd=tmp_path) as agent:
        setup = await agent.call("audit_setup", client="claude-code")
        await agent.call("audit_server", server="ours")
    assert len(user.questions) == 1
    assert ['"get_invoice"' in clash for clash in setup["name_clashes"]] == [True]
    assert ['"delete_customer"' in line and '"remove_customer"' in line for line in setup["overlaps"]] == [
        True
    ]


def test_servers_start_together_and_one_that_hangs_is_named(home, tmp_path):
    # Each of the two answers only once the other has started.
    def waiting(own, other):
        code = f"open({own!r}, 'w')\nwhile not os.path.exists({other!r}): time.sleep(.01)"
        return entry(StdioMock(tmp_path, start=[{"python": code}]).argv)

    hanging = entry(StdioMock(tmp_path, start=[{"sleep": 600}]).argv)
    write_json(
        home / ".claude.json", {"mcpServers": {"a": waiting("a", "b"), "b": waiting("b", "a"), "c": hanging}}
    )
    setup = json.loads(cli("setup", "--timeout", "5", "--format", "json").stdout)
    assert [server["name"] for server in setup["servers"]] == ["a", "b"]
    assert [missed["name"] for missed in setup["not_reached"]] == ["c"]


def test_typing_a_project_entrys_name_is_the_consent(tmp_path):
    write_json(tmp_path / ".mcp.json", {"mcpServers": {"clock": entry(StdioMock(tmp_path).argv)}})
    report = json.loads(cli("audit", "--format", "json", "clock", cwd=tmp_path).stdout)
    assert (report["summary"]["tools"], report["options"]["server_name"]) == (1, "clock")


def test_each_client_pays_for_the_tools_that_it_offers_as_it_sends_them(home, tmp_path):
    tools = [tool(name=name) for name in ("get_invoice", "get_receipt", "get_quote")]
    plain = entry(StdioMock(tmp_path, tools=tools).argv)
    write_json(home / ".claude.json", {"mcpServers": {"billing": plain}})
    lists = {"includeTools": ["get_invoice(number)", "get_quote"], "excludeTools": ["get_quote"]}
    write_json(home / ".gemini/settings.json", {"mcpServers": {"billing": plain | lists}})
    (home / ".codex").mkdir()
    table = plain | {"disabled_tools": ["get_quote"]}
    lines = (f"{key} = {json.dumps(value)}" for key, value in table.items())
    (home / ".codex/config.toml").write_text("\n".join(("[mcp_servers.billing]", *lines)))

    setup = json.loads(cli("setup", "--format", "json").stdout)
    (server,) = setup["servers"]
    costs = {cost["client"]: cost for cost in server["costs"]}
    for client, offered in (("claude-code", 3), ("codex", 2), ("gemini-cli", 1)):
        info = ServerInfo("billing", instructions="Use with care.")
        expected = client_cost(client, map(Tool, tools[:offered]), info, setup["model"])
        assert (costs[client]["at_start"], setup["totals"][client]) == (expected.at_start, expected.loaded)
    assert f"in claude-code frees {setup['at_start']['claude-code']} tokens" in setup["savings"][0]
    assert setup["at_start"]["claude-code"] < server["tokens"] / 3
    assert [line.partition(":")[0] for line in setup["unseen"]] == ["claude-code", "codex", "gemini-cli"]


def test_the_safe_saving_counts_only_the_tools_that_are_offered(home, tmp_path):
    titled = [tool({"due": param(title="Due")}, name=name) for name in ("get_invoice", "get_quote")]
    listed = entry(StdioMock(tmp_path, tools=titled).argv, excludeTools=["get_quote"])
    write_json(home / ".gemini/settings.json", {"mcpServers": {"billing": listed}})
    (server,) = json.loads(cli("setup", "--format", "json").stdout)["servers"]
    alone = fix(titled[:1])
    assert server["safe_saving"] == alone.tokens_before - alone.tokens_after > 0
