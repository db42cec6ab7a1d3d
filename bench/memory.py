"""Peak memory on very large inputs, and a running auditor's over many audits: python bench/memory.py

It takes about four minutes, on Linux.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import anyio
from corpus import servers
from mcp import Client, StdioServerParameters

AUDITOR = str(Path(sys.executable).with_name("schema-auditor"))
POOL = [tool for tools in servers().values() for tool in tools]
CAPPED = 'ulimit -v 1048576; exec "$@"'
NOTE_PID = 'echo $$ > pid; exec "$@"'


def write_real(size: int, seed: int) -> None:
    """Each tool gets a new name, so that no audit repeats an earlier one."""
    drawn = enumerate(random.Random(seed).choices(POOL, k=size))
    write([{**tool, "name": f"{tool['name']}_{seed}_{number}"} for number, tool in drawn])


def write(tools: list[dict]) -> None:
    Path("tools.json").write_text(json.dumps({"tools": tools}))


def command_line(case: str, *wrapper: str) -> None:
    began = time.perf_counter()
    argv = [*wrapper, AUDITOR, "audit", "--format", "json", "--fail-on", "never", "tools.json"]
    _, status, usage = os.wait4(subprocess.Popen(argv, stdout=subprocess.DEVNULL).pid, 0)
    ending = f"exit {os.waitstatus_to_exitcode(status)}"
    print(
        f"{case}: {usage.ru_maxrss / 1024:.0f} MB, {time.perf_counter() - began:.0f} s, {ending}", flush=True
    )


async def running_auditor() -> None:
    arguments = ["-c", NOTE_PID, "sh", AUDITOR, "serve"]
    async with Client(StdioServerParameters(command="sh", args=arguments, env=dict(os.environ))) as session:
        for number in range(1, 301):
            write_real(100, number)
            assert not (await session.call_tool("audit_server", {"file": "tools.json"})).is_error
            if number % 100 == 0:
                print(f"A running auditor after {number} audits of 100 tools: {resident()} MB", flush=True)


def resident() -> int:
    pages = int(Path(f"/proc/{int(Path('pid').read_text())}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") // 2**20


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, XDG_CACHE_HOME=f"{home}/cache", SCHEMA_AUDITOR_SYSTEM_ROOT=home)
        os.chdir(home)
        anyio.run(running_auditor)
        faulty = {"type": "object", "properties": {"q": {}}, "required": ["z"]}
        write([{"name": f"T{number}", "inputSchema": faulty} for number in range(50_000)])
        command_line("50,000 tiny faulty tools under a 1 GiB cap", "sh", "-c", CAPPED, "sh")
        write_real(30_000, 0)
        command_line("30,000 real tools")


if __name__ == "__main__":
    main()
