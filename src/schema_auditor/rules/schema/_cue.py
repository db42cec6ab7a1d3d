"""A pattern for prose. It stays a string, so that it is compiled only if a description calls for it."""

import re


class Cue:
    """A pattern, and words of which a matching text holds at least one. Looking for those is far quicker.

    Without words, the pattern is always tried.
    """

    def __init__(self, hints: str, pattern: str) -> None:
        self._hints = hints.split(" ")
        self._pattern = pattern

    def matches(self, text: str) -> list[re.Match[str]]:
        lowered = text.lower()
        for hint in self._hints:
            if hint in lowered:
                return list(re.finditer(self._pattern, text, re.IGNORECASE | re.ASCII))
        return []

    def values(self, text: str) -> list[str]:
        """What the first group that took part holds, in each match."""
        return [next(filter(None, found.groups()), "") for found in self.matches(text)]
