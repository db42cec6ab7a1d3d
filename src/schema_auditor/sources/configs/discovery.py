"""Every server that the user's clients would load in a folder, and the one that a name means."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from schema_auditor.clients.config import ConfigFile, Table
from schema_auditor.clients.declare import all_clients
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, as_list, as_object, as_text
from schema_auditor.model.text import printable, quote, quote_all
from schema_auditor.sources.configs.env_files import file_variables
from schema_auditor.sources.configs.launch import Launch, read_launch
from schema_auditor.sources.configs.reader import Machine, Reader
from schema_auditor.sources.configs.server import ConfiguredServer

_MOST_NAMES = 40
_MOST_PROBLEMS = 3


@dataclass(frozen=True)
class Discovery:
    servers: tuple[ConfiguredServer, ...]
    """For each client and name, the entry that wins there, disabled or not."""
    problems: tuple[str, ...]
    """A sentence for each file or entry that was skipped."""


def discover(cwd: Path, client: str | None = None, machine: Machine | None = None) -> Discovery:
    known = [found.id for found in all_clients().values() if found.config.files]
    if client not in (None, *known):
        raise AuditError(f"No config is known for {quote(client)}. Use one of: {', '.join(known)}.")
    reader = Reader(cwd, machine or Machine())
    servers: dict[str, ConfiguredServer] = {}
    for owner, table in _tables(reader, [client] if client else known):
        for server in _servers(reader, owner, table):
            servers.setdefault(server.qualified_name, server)
    return Discovery(tuple(servers.values()), tuple(reader.problems))


def distinct(servers: Iterable[ConfiguredServer]) -> list[list[ConfiguredServer]]:
    """The enabled servers, each as its identical entries in several clients. Start the `preferred` one."""
    groups: dict[tuple[str, str], list[ConfiguredServer]] = {}
    for server in servers:
        if server.enabled:
            groups.setdefault((server.name, server.fingerprint), []).append(server)
    return list(groups.values())


def preferred(entries: list[ConfiguredServer]) -> ConfiguredServer:
    """A trusted one if any is, as that needs no consent."""
    return max(entries, key=lambda entry: entry.trusted)


def find(discovery: Discovery, name: str) -> ConfiguredServer:
    """`client:name` is tried first, so a server cannot pose as another by taking such a name."""
    named = [server for server in discovery.servers if server.qualified_name == name]
    named = named or [server for server in discovery.servers if server.name == name]
    if not named:
        raise AuditError(f"No configured server is named {quote(name)}. {configured_names(discovery)}")
    candidates = list(map(preferred, distinct(named)))
    if not candidates:
        raise AuditError(f"The server {quote(name)} is disabled in {named[0].client}. Enable it there first.")
    if len(candidates) > 1:
        listed = ", ".join(f"{quote(server.qualified_name)} ({server.scope})" for server in candidates)
        raise AuditError(f"{quote(name)} is configured differently in several clients. Name one: {listed}.")
    return candidates[0]


def configured_names(discovery: Discovery) -> str:
    """What to tell someone who gave no name, or a wrong one."""
    names = sorted({server.name for server in discovery.servers if server.enabled})
    listed = f"Configured: {quote_all(names, _MOST_NAMES)}." if names else "No enabled server is configured."
    return " ".join((listed, *discovery.problems[:_MOST_PROBLEMS]))


def _files(reader: Reader, clients: list[str]) -> Iterator[tuple[str, ConfigFile, Path, Path]]:
    files = [(client, file) for client in clients for file in all_clients()[client].config.files]
    found = [(client, file, *place) for client, file in files for place in reader.paths(file.path)]
    # In the home folder, the user's own file would also be found as a project's. A project's file that
    # two clients read counts once, or the second client would bring back what the first has turned off.
    taken = {path.parent.resolve() / path.name for _, file, path, _ in found if file.scope == "user"}
    for client, file, path, project in found:
        if file.scope != "project" or path not in taken:
            taken.add(path)
            yield client, file, path, project


def _tables(reader: Reader, clients: list[str]) -> Iterator[tuple[str, Table]]:
    for client, file, path, project in _files(reader, clients):
        holder = reader.document(path)
        if file.scope == "local":
            holder, project = reader.project_entry(holder)
        if isinstance(entries := holder.get(file.key) or {}, dict):
            yield client, Table(file.scope, path, entries, file.syntax, project)
        else:
            reader.problems.append(f"Skipped {printable(str(path))}: {file.key} must be an object.")
    for client in clients:
        if bundled := all_clients()[client].config.bundled:
            yield from ((client, table) for table in bundled(reader))


def _servers(reader: Reader, client: str, table: Table) -> Iterator[ConfiguredServer]:
    config = all_clients()[client].config
    is_on = config.switch(reader, table.scope) if config.switch else lambda name: True
    loaded = file_variables(config, reader)
    for name, entry in table.entries.items():
        flags = as_object(entry)
        is_off = flags.get("disabled") is True or flags.get("enabled") is False
        enabled = table.enabled and not is_off and is_on(name)
        try:
            launch = (
                read_launch(_filled(entry, table.values) if table.values else entry) if enabled else Launch()
            )
        except AuditError as cause:
            reader.problems.append(f"Skipped {quote(name)} in {printable(str(table.path))}: {cause}.")
            continue
        only, without = (flags.get(key) for key in config.tool_lists)
        yield ConfiguredServer(
            name,
            client,
            table.scope,
            table.path,
            enabled,
            launch,
            table.syntax,
            table.project,
            reader.machine,
            config,
            loaded,
            only_tools=_names(only) if isinstance(only, list) and "*" not in only else None,
            hidden_tools=_names(without),
        )


def _names(listed: Json) -> frozenset[str]:
    """Gemini CLI also takes `name(arguments)`."""
    return frozenset(as_text(name).partition("(")[0] for name in as_list(listed))


def _filled(value: Json, values: Mapping[str, str | list[str]]) -> Json:
    def fill(found: re.Match[str]) -> str:
        known = values.get(found[1], found[0])
        return known if isinstance(known, str) else ",".join(known)

    if isinstance(value, dict):
        return {key: _filled(inner, values) for key, inner in value.items()}
    if isinstance(value, list):
        lists = {f"${{{name}}}": known for name, known in values.items() if isinstance(known, list)}
        return [_filled(each, values) for item in value for each in lists.get(as_text(item), [item])]
    return re.sub(r"\$\{([^${}]++)\}", fill, value) if isinstance(value, str) else value
