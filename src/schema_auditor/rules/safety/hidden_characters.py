import unicodedata
from itertools import groupby

from schema_auditor.analysis.safety.hidden_text import hidden_positions
from schema_auditor.model.text import count
from schema_auditor.rules.prelude import *
from schema_auditor.rules.safety._texts import distinct, scan


@rule(
    id="hidden-characters",
    on=Server,
    severity=WARNING,
    basis=Basis.LOGIC,
    weight=3,
    sources=["Unicode Standard, format and control characters"],
    bad=[
        Case(tool(description="Gets one invoice.\U000e0068\U000e0069"), at="/description"),
        Case(
            tool({"status": param(enum=["open", "paid\u200b"])}), at="/inputSchema/properties/status/enum/1"
        ),
        Case(Catalog([tool()], ServerInfo(instructions="Amounts are in \u202estnec.")), at="/instructions"),
    ],
    good=[
        Case(
            tool(description="Gets one invoice \u26a0\ufe0f \U0001f469\u200d\U0001f4bc"),
            why="Emoji need joiners.",
        ),
        Case(tool(description="صورت\u200cحساب را برمی\u200cگرداند."), why="Persian needs the non-joiner."),
        Case(tool(description="請求書を\u3000取得します。"), why="An ideographic space is visible."),
    ],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """Text holds invisible or direction-changing characters.

    Why: A model reads what the person who reviews the tool cannot see. In a name or an enum value, the
    character also makes a correct-looking call fail.

    Fix: Delete the characters, or retype the string. If one came from a backslash in the source, as in a
    regular expression or a Windows path, escape the backslash or use a raw string.
    """
    for index, pointer, text, positions in scan(server, hidden_positions):
        yield from distinct(
            Issue(pointer, _message(run, starts), index=index, key=f"{len(starts)} {run}")
            for run, starts in _runs(text, positions).items()
        )


def _runs(text: str, positions: list[int]) -> dict[str, list[int]]:
    """Each different run of adjacent hidden characters, with where it starts."""
    starts = defaultdict(list)
    for _, adjacent in groupby(enumerate(positions), lambda entry: entry[1] - entry[0]):
        run = [position for _, position in adjacent]
        starts[text[run[0] : run[-1] + 1]].append(run[0])
    return starts


def _message(run: str, starts: list[int]) -> str:
    name = f"U+{ord(run[0]):04X} {unicodedata.name(run[0], 'control character').lower()}"
    amount = count(len(run) * len(starts), "hidden character")
    return f"The text has {amount}, starting with {name} at offset {starts[0]}."
