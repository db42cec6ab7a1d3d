"""Which of a target's values are secrets."""

import base64
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from urllib.parse import unquote

from schema_auditor.data.lists import word_set
from schema_auditor.model.target import Command, Target
from schema_auditor.sources.transports.environment import MINIMAL, inherited_environment

MARK = "REDACTED"
"""Valid in a tool's name, a URL and a pattern, so that hiding a secret causes no finding."""
MIN_LENGTH = 8

_SECRET_WORD = (
    r"auth|authorization|bearer|cookie|credentials?|dsn|jwt|keys?|pass|pat|pwd?|sig"
    r"|.*(accesskey|apikey|passphrase|passwd|password|secret|signature|token)"
)
_ABOUT_A_SECRET = word_set("""
    audience dir domain endpoint file host issuer limit method mode name path provider region scope type
""")
_PLAIN_NAME = (
    r"ACCEPT|CONDA_DEFAULT_ENV|CONTENT-TYPE|HOSTNAME|LC_.*|MCP-PROTOCOL-VERSION|(OLD)?PWD|PYENV_VERSION"
    r"|PYTHONPATH|TZ|VIRTUAL_ENV_PROMPT"
)
_SETTING_FLAGS = ("-H", "--header", "--headers", "-e", "--env")


def secrets_of(target: Target) -> set[str]:
    expanded = {secret for value in target.secrets for secret in _secrets_among({"": value})}
    if not isinstance(target, Command):
        return expanded | mask_url(target.url)[1] | _secrets_among(target.headers)
    inherited = inherited_environment(target)
    marked = {name: text for name, text in inherited.items() if is_secret_name(name) or _looks_random(text)}
    in_urls = {secret for text in inherited.values() for secret in _mask_urls(text)[1]}
    return expanded | mask_arguments(target.argv)[1] | _secrets_among(marked | dict(target.env)) | in_urls


def possible_secrets(target: Target) -> set[str]:
    """Values that nothing marks as secret. Hiding them in a log costs little."""
    configured = target.env if isinstance(target, Command) else target.headers
    words = {
        value
        for name, value in configured.items()
        if len(value) >= MIN_LENGTH and not _is_standard(name, value)
    }
    return words | _secrets_among(inherited_environment(target) if isinstance(target, Command) else {})


def mask_url(url: str) -> tuple[str, set[str]]:
    """The URL without its credentials, query and fragment, and the secrets among those."""
    start = url.find("://") + 3 if "://" in url else 0
    scheme, rest = url[:start], url[start:]
    secrets: set[str] = set()
    # A password in a connection string may hold any character unescaped, but `host:port/@name` is a path.
    if found := re.match(r"(?:[^/?#]*|[^/?#:\[]*:(?!\d+[/?#]).*)@", rest):
        userinfo = found[0][:-1]
        user, _, password = userinfo.partition(":")
        basic = base64.b64encode(unquote(f"{user}:{password}").encode(errors="replace")).decode()
        secrets |= {userinfo, password, basic} if password else {user, basic}
        secrets |= {user} if _looks_random(user, MIN_LENGTH) else set()
        rest = f"{MARK}@{rest[found.end() :]}"
    if found := re.search(r"[?#;](.+)", rest, re.DOTALL):
        for name, equals, value in (pair.partition("=") for pair in re.split("[&#;]", found[1])):
            if equals and is_secret_name(name):
                secrets.add(value)
            elif not _is_ordinary(name if equals else "", value or name):
                secrets.add(value or name)
        rest = rest[: found.start(1)] + MARK
    return scheme + rest, secrets


def mask_arguments(argv: Sequence[str]) -> tuple[list[str], set[str]]:
    """The arguments as they may be shown, and the secrets taken out of them."""
    masked = [_mask_argument(*pair) for pair in zip(("", *argv), argv, strict=False)]
    return [shown for shown, _ in masked], {secret for _, secrets in masked for secret in secrets}


def _mask_argument(flag: str, argument: str) -> tuple[str, set[str]]:
    if inline := re.fullmatch(r"(--?[\w.-]+)=(.*)", argument, re.DOTALL):
        shown, secrets = _mask_value(inline[1], inline[2])
        return f"{inline[1]}={shown}", secrets
    follows_flag = re.fullmatch(r"--?[\w.-]+", flag) and not argument.startswith("--")
    return _mask_value(flag if follows_flag else "", argument)


def _mask_value(flag: str, value: str) -> tuple[str, set[str]]:
    if is_secret_name(flag):
        return MARK, _parts(value)
    setting = re.fullmatch(r"([\w-]+)(=|: *)(.+)", value, re.DOTALL)
    if flag in _SETTING_FLAGS and setting and not _is_ordinary(setting[1], setting[3]):
        return setting[1] + setting[2] + MARK, _parts(setting[3])
    shown, secrets = _mask_urls(value)

    def hide(found: re.Match[str]) -> str:
        secrets.update(_parts(found[2]) - {MARK})
        return found[1] + MARK

    # In JSON or a script for `sh -c`, hide one word only: whoever consents must see the rest.
    for name in filter(is_secret_name, set(re.findall(r"[\w-]+", shown))):
        separator = r"[ =]+" if name.startswith("-") else r"""["']? *[=:] *"""
        word = r"""(?:(?i:bearer|basic|token) )?[^\s"'`$;&|<>()]+"""
        shown = re.sub(rf"""((?<![\w-]){name}{separator}["']?)({word})""", hide, shown)
    return shown, secrets


def _mask_urls(text: str) -> tuple[str, set[str]]:
    secrets: set[str] = set()

    def hide(found: re.Match[str]) -> str:
        shown, hidden = mask_url(found[0])
        secrets.update(hidden)
        return shown

    return re.sub(r'://[^\s"]+', hide, text), secrets


def _secrets_among(values: Mapping[str, str]) -> set[str]:
    return {
        part
        for name, value in values.items()
        if len(value) >= MIN_LENGTH and not _is_ordinary(name, value)
        for part in _parts(value)
    }


def _parts(value: str) -> set[str]:
    """A value, and the pieces that a server may take out of it: the `x` of `Bearer x`, a line of a key."""
    pieces = re.split(r"""[\s"',;]+""", value)
    pieces += [piece.partition("=")[2] for piece in pieces]
    random = [piece for piece in pieces if _looks_random(piece, MIN_LENGTH)]
    after_scheme = re.findall(r"""(?i)\b(?:bearer|basic|token) +([^\s"']+)""", value)
    return {value, value.strip(), *after_scheme, *random} | _mask_urls(value)[1]


def is_secret_name(name: str) -> bool:
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    if not words or words[0] == "no" or words[-1] in _ABOUT_A_SECRET:
        return False
    return any(re.fullmatch(_SECRET_WORD, word) for word in words)


def _looks_random(value: str, length: int = 16) -> bool:
    """Whether it has a long run that mixes letters and digits."""
    runs = re.findall(r"[A-Za-z0-9]+", value)
    return any(len(run) >= length and not run.isalpha() and not run.isdigit() for run in runs)


def _is_ordinary(name: str, value: str) -> bool:
    """Whether hiding it would garble text and protect nothing: a folder, a locale, `production`."""
    if _is_standard(name, value):
        return True
    if is_secret_name(name):
        return False
    is_word = value.isalpha() and len(value) <= 12 and not is_secret_name(value)
    picks_tools = re.search(r"(?i)(tools|toolsets|features)$", name) is not None
    return len(value) < MIN_LENGTH or is_word or picks_tools


def _is_standard(name: str, value: str) -> bool:
    return name.upper() in MINIMAL or bool(re.fullmatch(_PLAIN_NAME, name.upper())) or _is_local_path(value)


def _is_local_path(value: str) -> bool:
    path = PurePath(value.split(os.pathsep)[0])
    top = os.fspath(PurePath(*path.parts[:2])) if path.is_absolute() else value
    return os.path.exists(top)  # noqa: PTH110 (Path.exists raises on a name that is too long)
