"""Measures what a model reads of `audit_server`'s answer, through a real MCP client.

python bench/answer_size.py [EVERY]    EVERY: take only each nth server
"""

import json
import re
import sys
from collections import Counter
from statistics import mean
from tempfile import TemporaryDirectory

import anyio
from corpus import servers
from mcp import Client, StdioServerParameters

from schema_auditor.model.text import QUOTED


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


async def answers(every: int) -> list[tuple[dict, str]]:
    """Each answer's `structuredContent` and text. A client gives its model one of the two."""
    with TemporaryDirectory() as home:
        serve = ["-m", "schema_auditor", "serve"]
        auditor = StdioServerParameters(command=sys.executable, args=serve, cwd=home, env={"HOME": home})
        async with Client(auditor) as client:
            chosen = list(servers().values())[::every]
            results = [await client.call_tool("audit_server", {"tools": tools}) for tools in chosen]
    return [(result.structured_content, result.content[0].text) for result in results]


def warnings(answer: dict) -> int:
    return answer["counts"]["error"] + answer["counts"]["warning"]


def size(answer: dict, text: str) -> int:
    return max(len(compact(answer)), len(text))


def most_repeated(text: str) -> int:
    """Whatever names and numbers it holds."""
    sentences = re.findall(r"[^.:\n]{20,}\.(?!\S)", re.sub(rf"{QUOTED}|\d", "", text))
    return max(Counter(map(str.strip, sentences)).values(), default=1)


def main(every: int) -> None:
    found = anyio.run(answers, every)
    clean = [size(*pair) for pair in found if not warnings(pair[0])]
    faulty = [pair for pair in found if warnings(pair[0])]
    # An answer that leaves warnings out would look cheap.
    whole = [pair for pair in faulty if "warning" not in pair[0].get("left_out", "")]
    print(f"{len(clean)} clean servers: {mean(clean):.0f} characters on average, {max(clean)} at most")
    print(f"{len(whole)} of {len(faulty)} other answers name every error and warning")
    for least in (1, 10):
        some = [pair for pair in whole if warnings(pair[0]) >= least]
        total = sum(warnings(answer) for answer, _ in some)
        listed = sum(len(compact(answer["findings"])) for answer, _ in some)
        print(
            f"{len(some)} with {least} or more: {listed / total:.0f} characters a warning, "
            f"or {sum(size(*pair) for pair in some) / total:.0f} with the rest of the answer"
        )
    repeats = [most_repeated(text) for _, text in found]
    print(f"{sum(times > 1 for times in repeats)} answers repeat a sentence, at most {max(repeats)} times")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
