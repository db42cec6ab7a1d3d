"""`-o` loses nothing else that a file holds."""

import json
import subprocess
import sys

import pytest

from schema_auditor.rules.cases import param, tool
from tests.mocks.scripted import StdioMock
from tests.support.auditor import AUDITOR, cli, write_json

TITLED, FIXED = tool({"title": param(title="Title")}), tool({"title": param()})
BROKEN = tool(name="get_total", schema={"type": "array"})
FUNCTION = {"type": "function", "function": {"name": "get_rate", "parameters": TITLED["inputSchema"]}}
LISTED = json.dumps({"tools": [TITLED]})


@pytest.mark.parametrize("command", ["fix", "dump"])
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (json.dumps({"model": "gpt-5", "tools": [FUNCTION, {"type": "web_search"}]}), "other parts"),
        (json.dumps([{"name": "get_rate", "input_schema": TITLED["inputSchema"]}]), "other parts"),
        ("// Reviewed in March.\n" + LISTED, "comments"),
        ('{"id": 1, "id": 2, ' + LISTED[1:], "repeated keys"),
        (LISTED.replace('"string"', '"number", "maximum": 99999999999999999.99'), "rounded"),
        pytest.param('{"rows": ' + "[" * 50_000 + "]" * 50_000 + ", " + LISTED[1:], "deepest", id="deep"),
    ],
)
def test_a_source_that_would_lose_something_is_refused(command, text, reason, home):
    (file := home / "tools.json").write_text(text)
    result = cli(command, "-o", file, file)
    assert (result.returncode, file.read_text()) == (2, text)
    assert reason in result.stderr


@pytest.mark.parametrize(
    "around",
    [
        lambda one: {"server": {"name": "notes", "instructions": "Read first."}, "tools": [one]},
        lambda one: {"owner": "billing", "tools": [one], "ratio": 0.25},
        lambda one: {"jsonrpc": "2.0", "id": 1, "result": {"tools": [one], "ttlMs": 0}},
        lambda one: [one],
        lambda one: one,
    ],
)
def test_fixing_in_place_keeps_everything_else(around, home):
    file = write_json(home / "tools.json", around(TITLED))
    assert cli("fix", "-o", file, "tools.json").returncode == 0
    assert json.loads(file.read_text()) == around(FIXED)


def test_a_fixed_dump_keeps_its_server(home):
    file = write_json(home / "tools.json", {"server": {"name": "notes"}, "tools": [TITLED]})
    assert json.loads(cli("fix", file).stdout)["server"]["name"] == "notes"


@pytest.mark.parametrize("command", ["audit", "fix", "dump"])
@pytest.mark.parametrize(
    ("name", "argv"),
    [("server.py", ["server.py"]), ("server", ["./server"]), ("server.py", ["-m", "server"])],
)
def test_the_server_is_never_overwritten(command, name, argv, home, tmp_path):
    program = f"import os; os.execv({sys.executable!r}, {list(StdioMock(tmp_path).argv)!r})"
    (home / name).write_text(program)
    result = cli(command, "-o", name, "--", sys.executable, *argv)
    assert (result.returncode, (home / name).read_text()) == (2, program)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".mcp.json", '{"mcpServers": {}}'),
        ("pyproject.toml", "[project]"),
        (".env", "A=1"),
        ("Dockerfile", "FROM python"),
        ("settings.json", '{"tools": {"exclude": ["write_file"]}}'),
        ("rows.json", '[{"name": "Ada"}]'),
        ("agent.json", '{"tools": ["read_file"]}'),
        ("README.md", "# Billing\n"),
        ("review.md", "# Audit of our suppliers\n"),
        ("notes.txt", "Last run:\n\n0 errors, 0 warnings, 1 info in 1 tool. Score 99/100.\n"),
        ("index.html", "<!doctype html>\n<title>Billing</title>"),
        ("scan.sarif", '{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "scanner"}}}]}'),
    ],
)
def test_a_file_that_is_not_ours_is_never_overwritten(name, text, home):
    (home / name).write_text(text)
    result = cli("audit", "-o", name, write_json(home / "tools.json", [FIXED]))
    assert (result.returncode, (home / name).read_text()) == (2, text)


@pytest.mark.parametrize(
    "name", ["out.json", "out.md", "out.sarif", "out.html", "out.txt", "out.report", "out"]
)
def test_an_earlier_output_is_replaced(name, home):
    for named in ("first", "second"):
        assert cli("audit", "-o", name, write_json(home / f"{named}.json", [TITLED])).returncode == 0
    assert "second.json" in (home / name).read_text()


def test_a_narrow_text_report_is_replaced(home):
    file = write_json(home / f"{'long-name-' * 6}.json", [TITLED])
    assert [cli("audit", "-o", "out.txt", file, env={"COLUMNS": "40"}).returncode for _ in "12"] == [0, 0]


def test_an_empty_file_is_written(home):
    (home / "out.txt").touch()
    assert cli("audit", "-o", "out.txt", write_json(home / "tools.json", [FIXED])).returncode == 0
    assert "Score" in (home / "out.txt").read_text()


def test_stdout_that_leads_to_a_log_is_added_to(home):
    file, log = write_json(home / "tools.json", [FIXED]), home / "build.log"
    log.write_text("Built.\n")
    with log.open("a") as stdout:
        subprocess.run([*AUDITOR, "dump", "-o", "/dev/stdout", file], stdout=stdout, cwd=home, check=True)
    assert json.loads(log.read_text().removeprefix("Built.\n"))["tools"] == [FIXED]
    assert log.read_text().startswith("Built.\n")


def test_a_bare_tool_list_is_replaced(home):
    earlier = write_json(home / "fixed.json", [TITLED])
    assert cli("fix", "-o", earlier, write_json(home / "tools.json", [TITLED])).returncode == 0
    assert json.loads(earlier.read_text()) == {"tools": [FIXED]}


@pytest.mark.parametrize("tools", [[FIXED, BROKEN], [tool({"title": param(maxLength=3)})], []])
def test_a_failing_audit_keeps_its_baseline(tools, home):
    file, baseline = write_json(home / "tools.json", [FIXED]), home / "baseline.json"
    cli("audit", "-o", baseline, file)
    saved = baseline.read_text()
    write_json(file, tools)
    runs = [cli("audit", "--baseline", baseline, "-o", "baseline.json", file) for _ in range(2)]
    assert ([run.returncode for run in runs], baseline.read_text()) == ([1, 1], saved)
    assert "Since the baseline" in runs[0].stdout
    assert cli("audit", "--baseline", baseline, "-o", baseline, "--format", "html", file).returncode == 2
    assert cli("audit", "--baseline", baseline, "-o", baseline, "--fail-on", "never", file).returncode == 0
    assert json.loads(baseline.read_text())["tools"] == tools


@pytest.mark.parametrize(
    "other", [{"server": {"port": 80}, "tools": ["eslint"]}, {"tools": [{"id": "hammer", "price": 3}]}]
)
def test_other_json_with_a_tools_key_is_kept(other, home):
    write_json(home / "tools.json", [TITLED])
    file = write_json(home / "other.json", other)
    assert (cli("dump", "-o", file, "tools.json").returncode, json.loads(file.read_text())) == (2, other)
