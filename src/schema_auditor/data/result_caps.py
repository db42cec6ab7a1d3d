"""How large a tool result each client takes, as known on 2027-01-02. Other clients publish no cap."""

from typing import Literal, NamedTuple


class ResultCap(NamedTuple):
    client: str
    limit: int
    unit: Literal["characters", "tokens"]
    consequence: str
    """What the client does past the limit. It completes a sentence that starts with the client."""
    confidence: str
    date: str
    source: str


_CODE = ("documented", "2027-01", "https://code.claude.com/docs/en/mcp")
_DESKTOP = ("documented", "2027-01", "https://claude.com/docs/connectors/faq")
_SPILLS = "saves the result to a file and gives the model only its path"

RESULT_WARNING = ResultCap("claude-code", 10_000, "tokens", "warns the user", *_CODE)
RESULT_CAPS = (
    ResultCap("claude-code", 25_000, "tokens", _SPILLS, *_CODE),
    ResultCap("claude-code", 50_000, "characters", _SPILLS, *_CODE),
    ResultCap("claude-desktop", 150_000, "characters", "does not pass the whole result on", *_DESKTOP),
)
ERROR_TEXT_CAP = ResultCap(
    "claude-code", 11_000, "characters", "keeps only the first and last 5,000 characters", *_CODE
)

# A tool raises Claude Code's caps, up to this many characters, with this key in its `_meta`.
RAISE_CAP_KEY = "anthropic/maxResultSizeChars"
MOST_RAISED_CHARACTERS = 500_000
