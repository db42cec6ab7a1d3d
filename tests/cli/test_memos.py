import json

import pytest

from schema_auditor.rules.cases import param, tool
from tests.support.auditor import cli, write_json
from tests.support.corpus import needs_corpus, server_tools

TOOLS = [
    tool({"size": param(title="Size", maxLength=number)}, name=f"get.invoice_{number}")
    for number in range(30)
]


def memos(home):
    return list(home.glob("**/schema-auditor/memos/*"))


def audit(home, tools, *flags):
    result = cli("audit", "--format", "json", *flags, write_json(home / "tools.json", {"tools": tools}))
    assert result.stderr == ""
    return result.stdout


@pytest.mark.parametrize(
    "server", [None, *(pytest.param(name, marks=needs_corpus) for name in ("firecrawl", "ctx--github"))]
)
def test_the_output_is_the_same_with_and_without_the_memos(server, home):
    tools = server_tools(server) if server else TOOLS
    edited = [{**tools[0], "description": "Get it."}, *reversed(tools[1:])]
    audit(home, tools)
    for flags in (["--profile", "strict", "--client", "gemini"], ["--server-name", "x" * 110]):
        remembered = audit(home, edited, *flags)
        [file] = memos(home)
        file.unlink()
        assert remembered == audit(home, edited, *flags)


def test_an_unchanged_server_rewrites_nothing_and_a_damaged_or_shared_file_is_replaced(home):
    expected = audit(home, TOOLS)
    [file] = memos(home)
    written = file.stat().st_ino
    assert (audit(home, TOOLS), file.stat().st_ino) == (expected, written)
    file.write_bytes(file.read_bytes()[:-9])
    assert audit(home, TOOLS) == expected
    file.chmod(0o666)
    assert (audit(home, TOOLS), file.stat().st_mode & 0o777) == (expected, 0o600)


def test_only_the_latest_sources_are_kept(home):
    audit(home, TOOLS)
    [file] = memos(home)
    for number in range(12):
        file.with_name(str(number)).touch()
    assert json.loads(audit(home, [tool(), *TOOLS]))["summary"]["tools"] == 31
    assert (len(memos(home)), file.exists()) == (10, True)
