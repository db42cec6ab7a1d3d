"""A server as one client has it configured."""

import hashlib
from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path

from schema_auditor.data.config_files import WITHOUT_PROJECTS, Scope, Syntax
from schema_auditor.model.errors import AuditError
from schema_auditor.model.target import Command, Endpoint, Target
from schema_auditor.model.text import printable, quote
from schema_auditor.sources.configs.launch import Launch
from schema_auditor.sources.configs.machine import Machine
from schema_auditor.sources.configs.variables import Variables


@dataclass(frozen=True, repr=False)
class ConfiguredServer:
    name: str
    client: str
    scope: Scope
    path: Path
    enabled: bool
    launch: Launch
    syntax: Syntax
    project: Path
    machine: Machine

    @property
    def qualified_name(self) -> str:
        return f"{self.client}:{self.name}"

    @property
    def trusted(self) -> bool:
        """Whether the user configured it for themselves. Any other needs consent before `target`."""
        return self.scope in ("user", "local")

    @property
    def variables(self) -> tuple[str, ...]:
        """The variables, and files as `file:PATH`, that `target` would read."""
        launch, variables = self.launch, self._variables()
        names = [name for text in launch.texts for name in variables.references(text)]
        names += (name for text in launch.env.values() for name in variables.references(text, in_env=True))
        names += (*launch.forwarded.values(), launch.bearer_variable)
        names += [f"file:{launch.env_file}"] if launch.env_file else []
        return tuple(sorted({name for name in names if name}))

    @property
    def fingerprint(self) -> str:
        """Equal for entries that say the same, in any client. Any edit changes it."""
        return hashlib.sha256(ascii((astuple(self.launch), self.variables)).encode()).hexdigest()

    def description(self, describe: Callable[[Target], str]) -> str:
        """As written, with nothing expanded. `describe` words the command or URL."""
        launch = self.launch
        if launch.url:
            parts = [f"connects to {describe(Endpoint(launch.url, launch.headers))}"]
        else:
            command = describe(Command(launch.argv, env=launch.env))
            parts = [f"runs {command} in {self._folder(launch.cwd)}"]
        listed = {"sets": launch.env, "sends the headers": launch.headers, "reads": self.variables}
        parts += (f"{verb} {', '.join(names)}" for verb, names in listed.items() if names)
        return printable("; ".join(parts))

    def target(self) -> Target:
        """The one place that expands variables."""
        try:
            return self._expanded()
        except AuditError as cause:
            place = printable(str(self.path))
            raise AuditError(f"The server {quote(self.name)} in {place} {cause}.") from None

    def _expanded(self) -> Target:
        launch, variables = self.launch, self._variables()
        if not self.enabled:
            raise AuditError(f"is disabled. Enable it in {self.client} to audit it")
        if launch.obstacle:
            raise AuditError(launch.obstacle)
        values = {key: value for key, name in launch.forwarded.items() if (value := variables.read(name))}
        if launch.url:
            headers = {name: variables.expand(text) for name, text in launch.headers.items()} | values
            if launch.bearer_variable:
                if not (token := variables.read(launch.bearer_variable)):
                    raise AuditError(
                        "takes its token from a variable that is not set; see its bearer_token_env_var"
                    )
                headers["Authorization"] = f"Bearer {token}"
            url = variables.expand(launch.url)
            return Endpoint(url, headers, launch.legacy_sse, secrets=tuple(variables.secrets))
        values |= variables.read_env_file(launch.env_file) if launch.env_file else {}
        values |= {name: variables.expand(text, in_env=True) for name, text in launch.env.items()}
        argv = tuple(map(variables.expand, launch.argv))
        folder = self._folder(variables.expand(launch.cwd))
        return Command(argv, str(folder), values, secrets=tuple(variables.secrets))

    def _variables(self) -> Variables:
        return Variables(self.syntax, self.machine, self.project)

    def _folder(self, cwd: str) -> Path:
        return (self.machine.home if self.client in WITHOUT_PROJECTS else self.project) / cwd
