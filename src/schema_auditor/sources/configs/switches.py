"""Each client's ways to turn a server off."""

from collections.abc import Callable

from schema_auditor.data.config_files import (
    CLAUDE_SETTINGS,
    CLAUDE_STATE,
    GEMINI_ENABLEMENT,
    GEMINI_SETTINGS,
    ConfigFile,
)
from schema_auditor.model.json_value import Json, as_list, as_object, as_text
from schema_auditor.sources.configs.reader import Reader


def switch_of(file: ConfigFile, reader: Reader) -> Callable[[str, Json], bool]:
    """Tells from a server's name and entry whether it is on."""
    off: set[str] = set()
    allowed: list[set[str]] = []
    spelling: Callable[[str], str] = str
    if file.client == "claude-code":
        off = _off_in_claude_code(file, reader)
    elif file.client == "gemini-cli":
        spelling = str.lower
        off, allowed = _lists_of_gemini(reader)

    def is_on(name: str, entry: Json) -> bool:
        if as_object(entry).get("disabled") is True or as_object(entry).get("enabled") is False:
            return False
        return spelling(name) not in off and all(spelling(name) in names for names in allowed)

    return is_on


def _off_in_claude_code(file: ConfigFile, reader: Reader) -> set[str]:
    holders = [reader.claude_project(state)[0] for state in reader.documents(CLAUDE_STATE)]
    off: list[Json] = []
    for holder in holders + reader.documents(*CLAUDE_SETTINGS):
        off += as_list(holder.get("disabledMcpServers"))
        off += (as_object(denied).get("serverName") for denied in as_list(holder.get("deniedMcpServers")))
        if file.scope == "project":
            off += as_list(holder.get("disabledMcpjsonServers"))
    return set(map(as_text, off))


def _lists_of_gemini(reader: Reader) -> tuple[set[str], list[set[str]]]:
    """The names that are off, and each list that a name must be on."""
    sections = [as_object(settings.get("mcp")) for settings in reader.documents(*GEMINI_SETTINGS)]
    off = [name for section in sections for name in as_list(section.get("excluded"))]
    for states in reader.documents(GEMINI_ENABLEMENT):
        off += (name for name, state in states.items() if as_object(state).get("enabled") is False)
    return _lowered(off), [_lowered(names) for section in sections if (names := section.get("allowed"))]


def _lowered(names: Json) -> set[str]:
    return {as_text(name).lower() for name in as_list(names)}
