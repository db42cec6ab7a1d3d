"""The variables that a child process gets."""

import os
import re
import sys
from pathlib import Path

from schema_auditor.model.target import Command

_POSIX = "HOME LANG LC_ALL LC_CTYPE LOGNAME PATH SHELL TERM TMPDIR USER"
_WINDOWS = """APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATHEXT PROCESSOR_ARCHITECTURE PROGRAMDATA
    PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432 SYSTEMDRIVE SYSTEMROOT TEMP TMP USERNAME USERPROFILE WINDIR"""
_PROXIES = "ALL_PROXY HTTP_PROXY HTTPS_PROXY NO_PROXY"
_CERTIFICATES = "CURL_CA_BUNDLE NODE_EXTRA_CA_CERTS PIP_CERT REQUESTS_CA_BUNDLE SSL_CERT_DIR SSL_CERT_FILE"

MINIMAL = frozenset(f"{_POSIX} {_WINDOWS} {_PROXIES} {_CERTIFICATES}".split())
# What `uv tool install`, pre-commit and prek leave in an environment that they made.
_RECEIPTS = ("uv-receipt.toml", ".install_state_v1", ".install_state_v2", ".prek-hook.json")


def inherited_environment(command: Command) -> dict[str, str]:
    return {
        name: value for name, value in os.environ.items() if command.inherit_env or name.upper() in MINIMAL
    }


def child_environment(command: Command) -> dict[str, str]:
    """The Python that uv or pre-commit made for the auditor must not hide the user's, so it moves down PATH.

    An environment that the user made may hold their server too, so it stays where it is.
    """
    env, prefix = inherited_environment(command) | dict(command.env), Path(sys.prefix).resolve()
    if not (_is_a_tools_environment(prefix) or _is_borrowed_checkout(prefix, command)):
        return env

    def is_ours(folder: str) -> bool:
        # `uv run --with` puts two environments on PATH.
        path = Path(os.path.realpath(folder))
        return path == prefix or _is_a_tools_environment(path)

    if "PATH" in env:
        # Last, not gone: a server's own program may have been installed beside us.
        entries = sorted(env["PATH"].split(os.pathsep), key=lambda entry: is_ours(f"{entry}/.."))
        env["PATH"] = os.pathsep.join(entries)
    if "VIRTUAL_ENV" in env and is_ours(env["VIRTUAL_ENV"]):
        del env["VIRTUAL_ENV"]
    return env


def _is_a_tools_environment(folder: Path) -> bool:
    try:
        settings = (folder / "pyvenv.cfg").read_bytes()
    except OSError:
        return False
    is_cached_by_uv = bool(re.fullmatch(r"archive-v\d+", folder.parent.name))
    is_overlay = b"extends-environment" in settings
    return is_cached_by_uv or is_overlay or any((folder / name).exists() for name in _RECEIPTS)


def _is_borrowed_checkout(prefix: Path, command: Command) -> bool:
    """Whether `uv run` started us in our own project, for a server that lies elsewhere."""
    checkout = prefix.parent
    if "UV_RUN_RECURSION_DEPTH" not in os.environ or Path(__file__).resolve().parents[5] != checkout:
        return False
    folder = Path(command.cwd or ".")
    script = next(filter(os.path.isfile, (folder / word for word in command.argv[1:])), folder)
    return not script.resolve().is_relative_to(checkout)
