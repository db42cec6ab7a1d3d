"""Keeping a target's secrets out of everything that we show or store."""

import json
import re
import shlex
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import quote, quote_plus, unquote

from schema_auditor.model.json_value import Json
from schema_auditor.model.target import Command, Target
from schema_auditor.model.text import printable
from schema_auditor.sources.secret_values import (
    MARK,
    MIN_LENGTH,
    mask_arguments,
    mask_url,
    possible_secrets,
    secrets_of,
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
    def _in_data(self) -> list[str]:
        secrets = (secrets_of(self._target) | self._learned) - _STOCK_PASSWORDS
        return _spellings(secret for secret in secrets if len(secret) >= MIN_LENGTH)

    @cached_property
    def _in_text(self) -> list[str]:
        return _spellings(secrets_of(self._target) | possible_secrets(self._target) | self._learned)

    def redact(self, text: str, *, cut: bool = False) -> str:
        """For logs and errors. Redact before shortening, or say that the text's start was `cut` off."""
        if cut:
            text = text.lstrip("\ufffd")
            text = text[max((_leading_remnant(text, secret) for secret in self._in_text), default=0) :]
        return _replace(text, self._in_text)

    def redact_json(self, value: Json) -> Json:
        """For definitions and results, keys included. It spares what is only possibly a secret."""
        if not self._in_data:
            return value
        text = json.dumps(value)
        present = [secret for secret in self._in_data if json.dumps(secret)[1:-1] in text]
        return _replace_within(value, present) if present else value


def masked(target: Target) -> tuple[str, ...]:
    """The argv, or the URL alone, without secrets."""
    parts = mask_arguments(target.argv)[0] if isinstance(target, Command) else [mask_url(target.url)[0]]
    return tuple(Redactor(target).redact_json(parts))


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


def _spellings(secrets: Iterable[str]) -> list[str]:
    """Each secret as it may be echoed, longest first so that a part never hides the whole."""
    found: set[str] = set()
    for secret in secrets:
        escaped = json.dumps(secret)[1:-1]
        raw = secret.encode(errors="replace")
        found |= {secret, unquote(secret), repr(secret)[1:-1], quote_plus(raw)}
        found |= {quote(raw, safe) for safe in ("", "/", "!'()*")}
        found |= {escaped, escaped.replace("/", "\\/"), json.dumps(escaped)[1:-1]}
        found.add(json.dumps(secret, ensure_ascii=False)[1:-1])
    # Fewer characters than this would match all over ordinary text.
    return sorted((text for text in found if len(text) >= 4), key=lambda text: (-len(text), text))


def _leading_remnant(text: str, secret: str) -> int:
    """The length of the longest end of `secret` that `text` starts with."""
    sizes = range(min(len(secret), len(text)), 0, -1)
    return next((size for size in sizes if text[size - 1] == secret[-1] and secret.endswith(text[:size])), 0)


def _replace(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, MARK)
    return text


def _replace_within(value: Json, secrets: list[str]) -> Json:
    if isinstance(value, str):
        return _replace(value, secrets)
    if isinstance(value, list):
        return [_replace_within(item, secrets) for item in value]
    if isinstance(value, dict):
        return {_replace(key, secrets): _replace_within(item, secrets) for key, item in value.items()}
    return MARK if str(value) in secrets else value
