"""Which of a target's values are secrets."""

import base64
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from urllib.parse import unquote

from schema_auditor.model.target import Command, Target
from schema_auditor.sources.transports.environment import MINIMAL, inherited_environment

MARK = "REDACTED"
"""Valid in a tool's name, a URL and a pattern, so that hiding a secret causes no finding."""
MIN_LENGTH = 8

_SECRET_WORDS = frozenset(
    ["auth", "authorization", "bearer", "cookie", "credential", "credentials", "dsn", "jwt", "key", "keys", "pass", "pat", "pw", "pwd", "sig"]
)
_SECRET_ENDINGS = ("accesskey", "apikey", "passphrase", "passwd", "password", "secret", "signature", "token")
_ABOUT_A_SECRET = frozenset(["dir", "endpoint", "file", "limit", "method", "mode", "name", "path", "provider", "type"])
_HEADER_FLAGS = ("-H", "--header", "--headers")
_PLAIN_NAMES = MINIMAL | set(
    ["ACCEPT", "CONDA_DEFAULT_ENV", "CONTENT-TYPE", "HOSTNAME", "MCP-PROTOCOL-VERSION", "OLDPWD", "PWD", "PYENV_VERSION", "PYTHONPATH", "TZ", "VIRTUAL_ENV_PROMPT"]
)


def secrets_of(target: Target) -> set[str]:
    if not isinstance(target, Command):
        return mask_url(target.url)[1] | _secrets_among(target.headers)
    inherited = inherited_environment(target)
    telling = {
        name: value for name, value in inherited.items() if is_secret_name(name) or _looks_random(value)
    }
    in_urls = {secret for value in inherited.values() for secret in mask_url(value)[1]}
    return mask_arguments(target.argv)[1] | _secrets_among(target.env) | _secrets_among(telling) | in_urls


def possible_secrets(target: Target) -> set[str]:
    """Inherited values that nothing marks as secret. Hiding them in a log costs little."""
    return _secrets_among(inherited_environment(target)) if isinstance(target, Command) else set()


def is_secret_name(name: str) -> bool:
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    if not words or words[0] == "no" or words[-1] in _ABOUT_A_SECRET:
        return False
    return any(word in _SECRET_WORDS or word.endswith(_SECRET_ENDINGS) for word in words)


def mask_url(text: str) -> tuple[str, set[str]]:
    """`text` without the credentials, query and fragment of the URL in it, and the secrets among those."""
    scheme, separator, rest = text.partition("://")
    if not separator:
        return text, set()
    secrets: set[str] = set()
    # A password in a connection string may hold any character unescaped, but `host:port/@name` is a path.
    if found := re.match(r"(?:[^/?#]*|[^/?#:\[]*:(?!\d+[/?#]).*)@", rest):
        userinfo = found[0][:-1]
        user, _, password = userinfo.partition(":")
        basic = base64.b64encode(unquote(f"{user}:{password}").encode(errors="replace")).decode()
        secrets |= {userinfo, password, basic} | _secrets_among({"user": user})
        rest = f"{MARK}@{rest[found.end() :]}"
    if found := re.search(r"[?#;](.+)", rest, re.DOTALL):
        pairs = [pair.partition("=") for pair in re.split("[&#;]", found[1])]
        secrets |= {found[1]} if len(found[1]) >= MIN_LENGTH else set()
        for name, _, value in pairs:
            secrets |= {value} if is_secret_name(name) else _secrets_among({name: value})
        rest = rest[: found.start(1)] + MARK
    return scheme + separator + rest, secrets


def mask_arguments(argv: Sequence[str]) -> tuple[list[str], set[str]]:
    """The arguments as they may be shown, and the secrets taken out of them."""
    shown: list[str] = []
    secrets: set[str] = set()
    for previous, argument in zip(("", *argv), argv, strict=False):
        masked, found = _mask_argument(previous, argument)
        shown.append(masked)
        secrets |= found
    return shown, secrets


def _mask_argument(previous: str, argument: str) -> tuple[str, set[str]]:
    follows_flag = previous.startswith("-") and "=" not in previous and not argument.startswith("--")
    if follows_flag and is_secret_name(previous):
        return MARK, _parts(argument)
    masked, secrets = mask_url(argument)
    # Values inside one argument: `--token=x`, `KEY=x`, a header, JSON, or a script for `sh -c`.
    named = r"""(?<![\w-])([\w-]+)(["']?[ \t]*[=:][ \t]*["']?|[ \t]+["']?)"""
    for found in reversed(
        list(re.finditer(named + r"""(?=((?:(?i:bearer|basic|token) )?[^\s"']+))""", masked))
    ):
        name, separator, value = found.groups()
        is_assignment = name.startswith("-") or "=" in separator or ":" in separator
        is_header = separator.startswith(":") and (
            previous in _HEADER_FLAGS or masked[: found.start()].rstrip("=") in _HEADER_FLAGS
        )
        if is_assignment and (is_secret_name(name) or (is_header and _secrets_among({name: value}))):
            end = found.end(3) if found.start() else len(masked)
            secrets |= _parts(masked[found.start(3) : end]) - {MARK}
            masked = masked[: found.start(3)] + MARK + masked[end:]
    return masked, secrets


def _secrets_among(values: Mapping[str, str]) -> set[str]:
    secrets: set[str] = set()
    for name, value in values.items():
        if len(value) >= MIN_LENGTH and not _is_ordinary(name, value):
            secrets |= _parts(value)
    return secrets


def _parts(value: str) -> set[str]:
    """A value, and the pieces that a server may take out of it: the `x` of `Bearer x`, a line of a key."""
    pieces = re.split(r"""[\s"',;]+""", value)
    pieces += [piece.partition("=")[2] for piece in pieces]
    after_scheme = re.findall(r"""(?i)\b(?:bearer|basic) +([^\s"']+)""", value)
    return {value, value.strip(), *after_scheme, *_telling(pieces)} | mask_url(value)[1]


def _telling(pieces: Iterable[str]) -> list[str]:
    return [piece for piece in pieces if len(piece) >= MIN_LENGTH and _looks_random(piece, MIN_LENGTH)]


def _looks_random(value: str, length: int = 16) -> bool:
    """Whether it has a long run that mixes letters and digits."""
    runs = re.findall(r"[A-Za-z0-9]+", value)
    return any(len(run) >= length and not run.isalpha() and not run.isdigit() for run in runs)


def _is_ordinary(name: str, value: str) -> bool:
    """Whether hiding it would garble text and protect nothing: a folder, a locale, `production`."""
    if name.upper() in _PLAIN_NAMES or name.startswith("LC_") or _is_local_path(value):
        return True
    return not is_secret_name(name) and value.isalpha() and len(value) <= 12


def _is_local_path(value: str) -> bool:
    path = PurePath(value.split(os.pathsep)[0])
    top = os.fspath(PurePath(*path.parts[:2])) if path.is_absolute() else value
    return os.path.exists(top)  # noqa: PTH110 (Path.exists raises on a name that is too long)
