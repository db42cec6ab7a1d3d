"""A project's settings and accepted breaks. No setting grants consent."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import field
from pathlib import Path
from typing import TypeVar, cast, get_args

from schema_auditor.analysis.tokens.count import check_model
from schema_auditor.clients.declare import client_ids, default_clients
from schema_auditor.model.errors import AuditError, unknown
from schema_auditor.model.frozen import frozen
from schema_auditor.model.json_value import Json, JsonObject, as_object, as_text
from schema_auditor.model.options import (
    ACCEPTED_FILE,
    DEFAULT_MODEL,
    Acceptance,
    Budget,
    Ignore,
    Level,
    Options,
    Profile,
)
from schema_auditor.model.text import quote
from schema_auditor.rules.declare import all_rules
from schema_auditor.sources.configs.project import is_present, project_folders
from schema_auditor.sources.configs.reader import parse_toml
from schema_auditor.sources.files.reader import reading

_KEYS = ("clients", "profile", "model", "server-name", "rules", "budget", "ignore", "probe-arguments")
_TYPE_NAMES = {str: "a string", int: "a whole number", list: "an array", dict: "a table"}

_Value = TypeVar("_Value")


@frozen
class Settings:
    options: Options = field(default_factory=lambda: Options(clients=default_clients()))
    probe_arguments: Mapping[str, JsonObject] = field(default_factory=dict)
    """By tool. They say how to call a tool, never that it may be called."""


def load_settings(folder: Path) -> Settings:
    """From the nearest file that has any."""
    for path in _nearest_first(folder, "schema-auditor.toml", "pyproject.toml"):
        with reading(path) as text:
            table = _section(text) if path.name == "pyproject.toml" else parse_toml(text)
            if table is not None:
                return Settings(_options(table), _probe_arguments(table))
    return Settings()


def accepted_breaks(folder: Path) -> tuple[Acceptance, ...]:
    """The breaking changes that a project intends. They are short-lived, so they have a file of their own."""
    for path in _nearest_first(folder, ACCEPTED_FILE):
        with reading(path) as text:
            _check_table(table := parse_toml(text), ("accept",), "the file")
            return tuple(
                map(_acceptance, _typed(table.get("accept", []), list, "accept, written [[accept]],"))
            )
    return ()


def _nearest_first(folder: Path, *names: str) -> Iterator[Path]:
    return filter(is_present, (parent / name for parent in project_folders(folder) for name in names))


def _acceptance(entry: Json) -> Acceptance:
    values = [as_text(as_object(entry).get(key)) for key in ("tool", "change", "reason")]
    if not all(map(str.strip, values)) or len(entry) != len(values):
        raise AuditError("Each [[accept]] needs exactly a tool, a change and a reason.")
    return Acceptance(*values)


def _section(text: str) -> Json:
    # A pyproject.toml that never mentions us is not ours to parse, or to complain about.
    if "schema-auditor" not in text.replace("_", "-"):
        return None
    tools = as_object(parse_toml(text).get("tool"))
    if "schema_auditor" in tools:
        raise AuditError("Write [tool.schema-auditor], with a hyphen.")
    return tools.get("schema-auditor")


def _options(table: Json) -> Options:
    _check_table(table, _KEYS, "the settings")
    clients = _typed(table.get("clients", list(default_clients())), list, "clients")
    levels = _typed(table.get("rules", {}), dict, "rules")
    check_model(model := _typed(table.get("model", DEFAULT_MODEL), str, "model"))
    return Options(
        profile=_choice(table.get("profile", "default"), get_args(Profile), "profile"),
        clients=tuple(dict.fromkeys(_choice(name, client_ids(), "client") for name in clients)),
        server_name=_typed(table.get("server-name", ""), str, "server-name") or None,
        model=model,
        budget=_budget(table.get("budget", {})),
        levels={_rule(rule): _choice(levels[rule], get_args(Level), f"level for {rule}") for rule in levels},
        ignores=tuple(map(_ignore, _typed(table.get("ignore", []), list, "ignore, written [[ignore]],"))),
    )


def _budget(table: Json) -> Budget:
    _check_table(table, ("tool", "server"), "budget")
    for key, tokens in table.items():
        if _typed(tokens, int, f"budget.{key}") <= 0:
            raise AuditError(f"budget.{key} must be at least 1.")
    return Budget(**table)


def _ignore(table: Json) -> Ignore:
    _check_table(table, ("tool", "rules", "reason"), "an ignore")
    for key in ("tool", "reason"):
        if not _typed(table.get(key, ""), str, f"ignore.{key}").strip():
            raise AuditError(f"Each ignore needs a {key}.")
    rules = _typed(table.get("rules", []), list, "ignore.rules")
    return Ignore(table["tool"], tuple(map(_rule, rules)), table["reason"])


def _probe_arguments(table: JsonObject) -> dict[str, JsonObject]:
    by_tool = _typed(table.get("probe-arguments", {}), dict, "probe-arguments")
    for tool, arguments in by_tool.items():
        place = f"probe-arguments.{quote(tool)}"
        try:
            json.dumps(_typed(arguments, dict, place), allow_nan=False)
        except (TypeError, ValueError, RecursionError):
            raise AuditError(f"{place} is not valid as JSON. Put a date or time in quotes.") from None
    return by_tool


def _rule(name: Json) -> str:
    return _choice(name, all_rules(), "rule")


def _check_table(table: Json, keys: Collection[str], place: str) -> None:
    for key in _typed(table, dict, place):
        _choice(key, keys, f"key in {place}")


def _typed(value: Json, kind: type[_Value], place: str) -> _Value:
    if type(value) is not kind:
        raise AuditError(f"{place} must be {_TYPE_NAMES[kind]}.")
    return value


def _choice(value: Json, valid: Collection[_Value], noun: str) -> _Value:
    if _typed(value, str, f"A {noun}") not in valid:
        raise unknown(noun, value, list(map(str, valid)))
    return cast(_Value, value)
