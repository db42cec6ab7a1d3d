"""Times each operation through each interface, beside the peers: make bench

python bench/speed.py FILE... times those tool lists, each of another size, in place of the corpus's.
Figures are median wall times in milliseconds. Before each run one tool's description gets a new sentence.
"""

import json
import os
import random
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from corpus import ROOT, servers
from mcp import Client, StdioServerParameters

import schema_auditor

RUNS = int(os.environ.get("RUNS", 3))
FILES = [Path(name).resolve() for name in sys.argv[1:]]
BENCH = ROOT / "bench"
AUDITOR = str(Path(sys.executable).with_name("schema-auditor"))
PROFILED_ON = ("github-toolsnaps", "ctx--github")
LISTING = '{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}\n'
TDQS_LIMIT = 500
EDIT = " Covers batch "
QUERY = "find open issues"
PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""

results: defaultdict[str, dict[int, float]] = defaultdict(dict)
edits = count()


class Subject:
    """A tool list on disk, in the form that each program reads."""

    def __init__(self, tools: list[dict]) -> None:
        self.tools = tools
        self.size = len(tools)
        self.server = [sys.executable, str(BENCH / "replay_server.py"), "array.json"]
        self.edit()
        shutil.copy("tools.json", "old.json")

    def edit(self) -> None:
        number = next(edits)
        edited = self.tools[number % self.size]
        original = (edited.get("description") or "").partition(EDIT)[0]
        edited["description"] = f"{original}{EDIT}{number} since quarter q{number}x."
        Path("array.json").write_text(json.dumps(self.tools))
        Path("tools.json").write_text(json.dumps({"tools": self.tools}))

    def time(
        self,
        case: str,
        work: Callable[[], object],
        runs: int = RUNS,
    ) -> None:
        """The first run only warms up, unless there is no other."""
        times = []
        for _ in range(runs + 1):
            self.edit()
            began = time.perf_counter()
            work()
            times.append(time.perf_counter() - began)
        results[case][self.size] = 1000 * statistics.median(times[1:] or times)
        print(f"{self.size:>5} {case}: {results[case][self.size]:.1f}", file=sys.stderr)


def subjects() -> list[list[dict]]:
    """Real tools, none from the servers that were used for profiling."""
    if FILES:
        return [json.loads(file.read_bytes())["tools"] for file in FILES]
    corpus = {name: tools for name, tools in servers().items() if name not in PROFILED_ON}
    pool = [
        tool
        for tools in corpus.values()
        for tool in tools
        if tool.get("inputSchema", {}).get("type") == "object"
    ]
    random.Random(1).shuffle(pool)
    seen: set[str] = set()
    for number, tool in enumerate(pool):
        pool[number] = {**tool, "name": f"{tool['name']}_{number}" if tool["name"] in seen else tool["name"]}
        seen.add(tool["name"])
    return [corpus["fetch"], corpus["atlassian"], pool[:1000]]


def command(*argv: object, stdin: str = "") -> Callable[[], None]:
    def run() -> None:
        done = subprocess.run(list(map(str, argv)), input=stdin.encode(), capture_output=True)
        if done.returncode > 1 or not done.stdout:
            sys.exit(f"{argv} failed: {done.stderr.decode()}")

    return run


def peer(name: str, *arguments: str) -> Callable[[], None]:
    return command(BENCH / f".venv-{name}" / "bin" / name, *arguments)


def time_peers(subject: Subject) -> None:
    subject.time("peer: agent-friend", peer("agent-friend", "validate", "array.json", "--json"))
    flags = ("--json", "--legibility", "--security", "--safety")
    # Its time grows with the square of the tools, to minutes.
    if subject.size <= 1000:
        static = peer("mcp-quality", "static", "tools.json", *flags)
        subject.time("peer: mcp-quality", static, runs=RUNS if subject.size < 1000 else 0)
    if subject.size <= TDQS_LIMIT:
        live = ("lint", "--command", shlex.join(subject.server), "--format", "json")
        try:
            subject.time("peer: tdqs, live", peer("tdqs", *live))
        except SystemExit as failure:  # It crashes on some lists, such as one with two tools of a name.
            print(failure, file=sys.stderr)
    subject.time("floor: the live server alone", command(*subject.server, stdin=LISTING))


def time_command_line(subject: Subject) -> None:
    audit = (AUDITOR, "audit", "--format", "json")
    subject.time("cli: audit", command(*audit, "tools.json"))
    subject.time("cli: audit, live", command(*audit, "--", *subject.server))
    subject.time("cli: audit, as text", command(AUDITOR, "audit", "tools.json"))
    subject.time("cli: audit, as HTML", command(AUDITOR, "audit", "--format", "html", "tools.json"))
    subject.time("cli: diff", command(AUDITOR, "diff", "--format", "json", "old.json", "tools.json"))
    subject.time("cli: fix", command(AUDITOR, "fix", "tools.json"))
    for name, *flags in (
        ("tokens",),
        ("suggest", "--tool", subject.tools[0]["name"]),
        ("search", "-q", QUERY),
        ("preview", "--client", "codex"),
    ):
        subject.time(f"cli: {name}", command(AUDITOR, name, *flags, "--format", "json", "tools.json"))
    kilobytes = subprocess.check_output([sys.executable, "-c", PEAK_OF_CHILD, *audit, "tools.json"])
    results["cli: audit, peak MB"][subject.size] = int(kilobytes) / 1024


def time_python(subject: Subject) -> None:
    api, tools = schema_auditor, subject.tools
    subject.time("python: audit", lambda: api.audit(tools))
    subject.time("python: diff", lambda: api.diff("old.json", tools))
    subject.time("python: tokens", lambda: api.tokens(tools))
    subject.time("python: fix", lambda: api.fix(tools))
    subject.time("python: suggest", lambda: api.suggest(tools, tools[0]["name"]))
    subject.time("python: search", lambda: api.search(tools, [api.Query(QUERY)]))
    subject.time("python: preview", lambda: api.preview(tools, "codex"))


def time_mcp(subject: Subject) -> None:
    def client(*argv: str) -> Client:
        return Client(StdioServerParameters(command=argv[0], args=list(argv[1:]), env=dict(os.environ)))

    ours = (AUDITOR, "serve", "--allow-any-command")
    bare = (sys.executable, str(BENCH / "bare_server.py"))
    with start_blocking_portal() as portal:

        def call(session: Client, name: str, arguments: dict) -> dict:
            result = portal.call(session.call_tool, name, arguments)
            if result.is_error:
                sys.exit(f"{name} failed: {result.content[0].text}")
            return result.structured_content

        def start(argv: tuple[str, ...]) -> None:
            with portal.wrap_async_context_manager(client(*argv)) as session:
                portal.call(session.list_tools)

        def edited() -> dict:
            return {"tool": subject.tools[0]}

        if subject.size == 1:
            subject.time("floor: a bare SDK server's start and exit", lambda: start(bare))
            subject.time("mcp: start and exit", lambda: start(ours))
            with portal.wrap_async_context_manager(client(*bare)) as session:
                subject.time("floor: a bare SDK tool call", lambda: call(session, "echo", edited()))
        with portal.wrap_async_context_manager(client(*ours)) as session:
            report = {"report_id": call(session, "audit_server", {"file": "tools.json"})["report_id"]}
            live = {"report_id": call(session, "audit_server", {"command": subject.server})["report_id"]}
            calls = {
                "audit_server": {"file": "tools.json"},
                "audit_server, baseline": {"baseline": report["report_id"]},
                "audit_server, live": {"command": subject.server},
                "review_tools": report | {"reviewed": [subject.tools[0]["name"]]},
                "estimate_token_cost": report,
                "fix_tools": report,
                "suggest_description": report | {"name": subject.tools[0]["name"]},
                "check_tool_search": report | {"queries": [{"query": QUERY}]},
                "read_report": report,
                "probe_server": live,
                "audit_setup": {},
            }
            if subject.size == 1:
                calls |= {"audit_tool_definition": edited(), "explain_rule": {"rule": "nesting-deep"}}
            for case, arguments in calls.items():
                subject.time(f"mcp: {case}", partial(call, session, case.split(",")[0], arguments))


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, XDG_CACHE_HOME=f"{home}/cache", SCHEMA_AUDITOR_SYSTEM_ROOT=home)
        os.chdir(home)
        sizes = []
        for tools in subjects():
            subject = Subject(tools)
            sizes.append(subject.size)
            entry = {"command": subject.server[0], "args": subject.server[1:]}
            Path(".claude.json").write_text(json.dumps({"mcpServers": {"replay": entry}}))
            for timer in (time_peers, time_command_line, time_mcp, time_python):
                timer(subject)
    print("| Tools |", " | ".join(f"{size:,}" for size in sizes), "|")
    print("| --- |" + " ---: |" * len(sizes))
    for case, times in sorted(results.items()):
        cells = (f"{times[size]:,.{int(times[size] < 10)}f}" if size in times else "" for size in sizes)
        print(f"| {case} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
