"""Which SDK and schema library a server is written with, by its imports and then its manifests."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from schema_auditor.model.code import BY_HAND, LOW_LEVEL, Stack
from schema_auditor.sources.code.project import Span
from schema_auditor.sources.code.tree import SourceTree

_MANIFESTS = {
    "python": ("pyproject.toml", "requirements.txt", "setup.py", "uv.lock", "poetry.lock"),
    "javascript": ("package.json", "deno.json", "package-lock.json"),
    "go": ("go.mod",),
}
_PINNED = r"""(?:^|["'])mcp(?:\[[\w,]*\])?(?:"\r?\nversion)?\s*"""
_BELOW_2 = r"""(?:[=~]?= ?"?\^?1\.|[^"'\n]{0,20}< ?2\b(?!\.[1-9]))"""
_SDKS = {
    "python": {
        "mcp 1": rf"\bmcp\.server\.fastmcp\b|{_PINNED}{_BELOW_2}",
        "mcp 2": rf"""\bmcp\.server\.mcpserver\b|mcp\.server import MCPServer|{_PINNED}[=~>]?= ?"?\^?2\b""",
        "fastmcp": r"""^(?:from |import |\s*["'])?fastmcp\b|= \[[^\]\n]{0,200}["']fastmcp\b""",
    },
    "javascript": {
        "TypeScript SDK 1": r"""@modelcontextprotocol/sdk["'/@]""",
        "TypeScript SDK 2": r"""@modelcontextprotocol/server["'/@]""",
    },
    "go": {"mcp-go": r"mark3labs/mcp-go", "Go SDK": r"modelcontextprotocol/go-sdk"},
}
_ZODS = {
    f"Zod {major}": rf"""["']zod/v{major}\b|"zod": *"(?:npm:zod@)?[~^>= ]*{major}\b[^"|]*\""""
    for major in (3, 4)
}
_MOST_FILES = 20


def stack_of(tree: SourceTree, blocks: Sequence[Span], params: Sequence[Span], script: str | None) -> Stack:
    """`blocks` declare the tools, and `params` the first parameter of each."""
    if not blocks:
        return Stack()
    [(language, _)] = Counter(block.file.language for block in blocks).most_common(1)
    files = list(dict.fromkeys(span.file for span in (*params, *blocks) if span.file.language == language))
    by_hand = BY_HAND * _most(map(_is_a_property, params))
    if language not in _SDKS or (language == "python" and not files[0].name.endswith(".py")):
        return Stack(files[0].name.rpartition(".")[2], schemas=by_hand)
    names = (
        folder / name for folder in PurePosixPath(files[0].name).parents for name in _MANIFESTS[language]
    )
    others = (tree.text(str(name)) or "" for name in (script or "", *names))
    texts = [*(file.imports for file in files[:_MOST_FILES]), *others]
    if language == "python" and _most(re.match(r"[^(\n]*\bTool\(", block.text[:99]) for block in blocks):
        return Stack(language, LOW_LEVEL, by_hand or "Pydantic")
    library = _first_named(_ZODS, texts) if language == "javascript" else "Pydantic" * (language == "python")
    return Stack(language, _first_named(_SDKS[language], texts), by_hand or library)


def _most(signs: Iterable[object]) -> bool:
    return sum(1 if sign else -1 for sign in signs) > 0


def _is_a_property(param: Span) -> bool:
    opener = param.file.opener(param.start) or 0
    return bool(re.search(r"[pP]roperties\b[^\n{]*\Z", param.file.code[max(0, opener - 60) : opener]))


def _first_named(signs: dict[str, str], texts: list[str]) -> str:
    """By the first text that shows exactly one."""
    for text in texts:
        found = [name for name, sign in signs.items() if re.search(sign, text, re.MULTILINE)]
        if len(found) == 1:
            return found[0]
    return ""
