"""Descriptions that changed, word by word. A caller's code still runs, but a model may now act otherwise."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from schema_auditor.advise.compare.renames import grouped
from schema_auditor.analysis.safety.credentials import mask_credentials
from schema_auditor.analysis.views import Tool
from schema_auditor.model.change import Change, Impact
from schema_auditor.model.text import quote

# Chinese and Japanese have no spaces, so each of their characters is a word.
_WORD = re.compile(r"[\u3000-\u9fff] ?|[^\u3000-\u9fff ]+ ?")
_CONTEXT = 4
_MOST_COMPARED = 500
"""Comparing takes quadratic time, so a longer stretch is shown as replaced."""
_MOST_SHOWN = 60
_LONGEST_WORD = 200


def rewordings(name: str, old: Tool, new: Tool) -> Iterator[Change]:
    # The branches of a union can give one path several descriptions.
    before, after = (grouped(tool.params, lambda param: param.path) for tool in (old, new))
    texts = [("", "The description", old.description, new.description)]
    for path, params in after.items():
        kept = {param.description for param in params} & {param.description for param in before.get(path, ())}
        gone = (param.description for param in before.get(path, ()) if param.description not in kept)
        come = (param for param in params if param.description not in kept)
        subject = f"The description of {quote(path)}"
        texts += (
            (param.pointer, subject, was, param.description) for was, param in zip(gone, come, strict=False)
        )
    for pointer, subject, was, now in texts:
        if was.split() != now.split():
            message = f"{subject} changed: {quote(_marked(_words(was), _words(now)), 10**6)}"
            yield Change(name, f"{pointer}/description", Impact.COMPATIBLE, message, is_rewording=True)


def _words(text: str) -> list[str]:
    """A word is shown whole or not at all, since half of a secret would not be hidden later."""
    words = _WORD.findall(" ".join(mask_credentials(text).split()) + " ")
    return [word if len(word) <= _LONGEST_WORD else "… " for word in words]


def _marked(old: list[str], new: list[str]) -> str:
    """As `git diff --word-diff` marks it."""
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    was, now = old[start : len(old) - end], new[start : len(new) - end]
    edits = [("replace", 0, len(was), 0, len(now))]
    if max(len(was), len(now)) <= _MOST_COMPARED:
        edits[:] = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
    parts = [_cut(old[:start], 0, _CONTEXT)]
    for kind, old_start, old_end, new_start, new_end in edits[:_MOST_SHOWN]:
        gone, come = was[old_start:old_end], now[new_start:new_end]
        if kind == "equal":
            parts.append(_cut(gone, _CONTEXT, _CONTEXT))
        else:
            removed, added = (_cut(words, _MOST_SHOWN, _CONTEXT).strip() for words in (gone, come))
            parts.append(f"[-{removed}-]" * bool(gone) + f"{{+{added}+}}" * bool(come) + " ")
    parts.append("…" if edits[_MOST_SHOWN:] else _cut(old[len(old) - end :], _CONTEXT, 0))
    return "".join(parts).strip()


def _shared(old: list[str], new: list[str]) -> int:
    differing = (at for at, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    return next(differing, min(len(old), len(new)))


def _cut(words: list[str], first: int, last: int) -> str:
    is_long = len(words) > first + last + 1
    return "".join([*words[:first], "… ", *words[len(words) - last :]] if is_long else words)
