"""Keeping a target's secrets out of everything that we show or store."""

import json
import re
import shlex
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import quote, quote_plus, unquote

from schema_auditor.analysis.safety.credentials import mask_credentials
from schema_auditor.model.json_value import Json, join
from schema_auditor.model.target import Command, Target
from schema_auditor.model.text import REDACTED, printable
from schema_auditor.sources.secrets.definitions import hidden
from schema_auditor.sources.secrets.values import (
    MIN_LENGTH,
    mask_arguments,
    mask_url,
    named_secrets,
    possible_secrets,
    private_paths,
    random_values,
)

_STOCK_PASSWORDS = {"changeme", "password", "postgres"}
"""Known to all, and ordinary words in a tool's definition."""

# One word, or one header.
_INERT = r"([\w-]+: *(Bearer |Basic )?)?[\w.+/=:@~?%,-]*"


class Redactor:
    """Replaces a target's secrets, however a server echoes them."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._learned: set[str] = set()

    def learn(self, secret: str) -> None:
        """Also hide a secret that the target does not hold, such as a stored token."""
        if secret not in self._learned:
            self._learned.add(secret)
            vars(self).pop("_in_data", None)
            vars(self).pop("_in_text", None)

    @cached_property
    def _named(self) -> set[str]:
        return named_secrets(self._target)

    @cached_property
    def _secrets(self) -> set[str]:
        return self._named | random_values(self._target)

    @cached_property
    def _in_data(self) -> list[str]:
        return spellings(filter(_can_be_hidden, self._secrets | self._learned))

    @cached_property
    def _in_text(self) -> list[str]:
        return spellings(self._secrets | possible_secrets(self._target) | self._learned)

    def redact(self, text: str, *, cut: bool = False) -> str:
        """For logs and errors. Redact before shortening, or say that the text's start was `cut` off."""
        if cut:
            text = text.lstrip("\ufffd")
            text = text[max((_leading_remnant(text, secret) for secret in self._in_text), default=0) :]
        for secret in self._in_text:
            text = text.replace(secret, REDACTED)
        # The server may have read a key from a file of its own.
        return mask_credentials(text, REDACTED)

    def redact_start(self, data: bytes) -> str:
        """More of it than any message shows."""
        return self.redact(data[:100_000].decode(errors="replace")).strip()

    def redact_json(self, value: Json) -> Json:
        """For definitions and results, keys included. Ordinary settings are kept."""
        return hidden(value, self.secrets_in(value))

    def secrets_in(self, value: Json) -> list[str]:
        text = json.dumps(value) if self._in_data else ""
        return [secret for secret in self._in_data if json.dumps(secret)[1:-1] in text]

    def sure_secrets(self, among: Iterable[str]) -> set[str]:
        """Those with a secret's name or place. A value that only looks random may be a public id."""
        return set(among).intersection(spellings(self._named | self._learned))


def masked(target: Target) -> tuple[str, ...]:
    """The argv, or the URL alone, without secrets."""
    parts = mask_arguments(target.argv)[0] if isinstance(target, Command) else [mask_url(target.url)[0]]
    paths = sorted(private_paths(target), key=len, reverse=True)
    # What a config's variables put in is the user's own, whatever its name.
    expanded = spellings(possible_secrets(target).intersection(target.secrets))
    for path in paths:
        parts = [part.replace(f"/{path}", f"/{REDACTED}") if "://" in part else part for part in parts]
    return tuple(hidden(Redactor(target).redact_json(parts), expanded))


def describe(target: Target) -> str:
    """The command line or URL, fit for a report, a prompt or an error."""
    parts = masked(target)
    return printable(shlex.join(parts) if isinstance(target, Command) else parts[0])


def describe_for_consent(target: Target) -> str:
    """For the user's eyes alone. It hides only what cannot be code, so that nothing runs unseen."""
    if not isinstance(target, Command):
        return printable(mask_url(target.url)[0])
    pairs = zip(target.argv, mask_arguments(target.argv)[0], strict=True)
    return printable(
        shlex.join(shown if re.fullmatch(_INERT, argument) else argument for argument, shown in pairs)
    )


def _can_be_hidden(secret: str) -> bool:
    return len(secret) >= MIN_LENGTH and secret not in _STOCK_PASSWORDS


def spellings(secrets: Iterable[str]) -> list[str]:
    """Each secret as it may be echoed, longest first so that a part never hides the whole."""
    found: set[str] = set()
    for secret in secrets:
        escaped = json.dumps(secret)[1:-1]
        raw = secret.encode(errors="replace")
        found |= {secret, unquote(secret), repr(secret)[1:-1], quote_plus(raw), join("", secret)[1:]}
        found |= {quote(raw, safe) for safe in ("", "/", "!'()*")}
        found |= {escaped, escaped.replace("/", "\\/"), json.dumps(escaped)[1:-1]}
        found.add(json.dumps(secret, ensure_ascii=False)[1:-1])
    # Fewer characters than this would match all over ordinary text.
    return sorted((text for text in found if len(text) >= 4), key=lambda text: (-len(text), text))


def _leading_remnant(text: str, secret: str) -> int:
    """The length of the longest end of `secret` that `text` starts with."""
    sizes = range(min(len(secret), len(text)), 0, -1)
    return next((size for size in sizes if text[size - 1] == secret[-1] and secret.endswith(text[:size])), 0)
