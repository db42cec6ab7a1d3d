"""Which known model a name stands for, however a client or a cloud spells it."""

import re
from functools import lru_cache
from typing import NamedTuple

from schema_auditor.analysis.tokens.models import MODELS
from schema_auditor.model.errors import AuditError
from schema_auditor.model.text import quote

# A route such as `us.anthropic.` or `openai/`, then the name from its family on.
_NAME = re.compile(
    r"(?:[\w./:-]*?[./:])??"
    r"(?:(?P<claude>claude|opus|sonnet|haiku|fable)|(?P<gpt>gpt|chatgpt|codex)|(?P<gemini>gemini)|(?P<o>o(?=\d)))"
    r"(?![a-z])[\w.:@\[\] -]*",
    re.ASCII,
)
_LONGEST_NAME = 150
# A date, a cloud's revision or a context size, none of which changes the bill.
_PACKAGING = re.compile(r"[-@](\d{8}|\d{4}-\d\d-\d\d|latest|v\d+(:\d+)?)\b|\[\w+\]")
_VERSION = re.compile(r"(?<!\d)(\d\d?)(?![\db])(?:[-.](\d\d?)(?![\db]))?")
_NEWEST = (100, 0)


class _Name(NamedTuple):
    family: str
    version: tuple[int, int]
    line: frozenset[str]
    """The other words, such as `sonnet` or `mini`."""


@lru_cache(maxsize=64)
def nearest_model(name: str) -> tuple[str, bool]:
    """The key in MODELS to count by, and whether its recordings cover the named model."""
    wanted = _parse(name)
    family = {key: known for key in MODELS if (known := _parse(key)).family == wanted.family}
    versions = [known.version for known in family.values()]
    version = max((version for version in versions if version <= wanted.version), default=min(versions))
    # The version decides the tokenizer. Among the models that share it, the line decides the overhead.
    peer = next(MODELS[key] for key, known in family.items() if known.version == version)
    key = max(
        (
            key
            for key, known in family.items()
            if known.version <= version and MODELS[key]._replace(overhead=peer.overhead) == peer
        ),
        key=lambda key: (family[key].line <= wanted.line, family[key].version),
    )
    if wanted.family == "claude":
        return key, family[key] == wanted
    return key, family[key].version[0] == wanted.version[0] and family[key].version <= wanted.version


def _parse(name: str) -> _Name:
    match = _NAME.fullmatch(name.lower()) if len(name) <= _LONGEST_NAME else None
    if not match or not (family := match.lastgroup):
        raise AuditError(
            f"Unknown model {quote(name)}. Name a Claude, GPT or Gemini model, such as: {', '.join(MODELS)}."
        )
    rest = _PACKAGING.sub("", match.string[match.start(family) :])
    number = _VERSION.search(rest)
    version = (int(number[1]), int(number[2] or 0)) if number else _NEWEST
    return _Name(family, version, frozenset(re.findall(r"[a-z]{2,}", rest)) - {family})
