"""A server as one client has it configured."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from schema_auditor.clients.config import Config, Scope, Syntax
from schema_auditor.model.errors import AuditError
from schema_auditor.model.target import Command, Endpoint, Target
from schema_auditor.model.text import printable, quote
from schema_auditor.sources.configs.env_files import FileVariables
from schema_auditor.sources.configs.launch import Launch
from schema_auditor.sources.configs.reader import Machine
from schema_auditor.sources.configs.variables import Variables
from schema_auditor.sources.live.transports.environment import MINIMAL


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
    config: Config
    loaded: FileVariables
    only_tools: frozenset[str] | None = None
    hidden_tools: frozenset[str] = frozenset()
    typed: bool = False
    """The user typed its name, which is consent to the project's variables too."""

    @property
    def qualified_name(self) -> str:
        return f"{self.client}:{self.name}"

    @property
    def trusted(self) -> bool:
        """Whether only the user's own files decide what runs. Any other needs consent before `target`."""
        env_file = self.launch.env_file
        is_elsewhere = env_file.startswith(("~/", "${userHome}", "${env:")) or Path(env_file).is_absolute()
        is_own = self.scope in ("user", "local") and (is_elsewhere or not env_file)
        return is_own and not self._from_project()

    @property
    def variables(self) -> tuple[str, ...]:
        """The variables, and files as `file:PATH`, that `target` would read."""
        files = [self.launch.env_file, *(self.loaded.project_files if self._from_project() else ())]
        return tuple(sorted(self._references() | {f"file:{path}" for path in files if path}))

    @property
    def fingerprint(self) -> str:
        """Equal for entries that say the same, in any client. Any edit changes it."""
        said = astuple(self.launch), self.variables, self._from_project()
        return hashlib.sha256(ascii(said).encode()).hexdigest()

    def offers(self, tool: str) -> bool:
        """Whether its client shows this tool to the model."""
        return tool not in self.hidden_tools and (self.only_tools is None or tool in self.only_tools)

    def description(self, describe: Callable[[Target], str]) -> str:
        """As written, with nothing expanded. `describe` words the command or URL."""
        launch = self.launch
        if launch.url:
            parts = [f"connects to {describe(Endpoint(launch.url, launch.headers))}"]
        else:
            command = describe(Command(launch.argv, env=launch.env))
            parts = [f"runs {command} in {self._folder(launch.cwd)}"]
            parts += ["inherits the environment"] if self.config.inherits else []
        sets = launch.env if launch.url else self._from_project() | launch.env
        listed = {"sets": sets, "sends the headers": launch.headers, "reads": self.variables}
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
        launch, environ = self.launch, {**self.machine.environ, **self.loaded.own, **self._from_project()}
        variables = Variables(self.syntax, replace(self.machine, environ=environ), self.project)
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
        env = self._from_client() | values
        return Command(argv, str(folder), env, self.config.inherits, tuple(variables.secrets))

    def _references(self) -> set[str]:
        launch, variables = self.launch, Variables(self.syntax, self.machine, self.project)
        names = [name for text in launch.texts for name in variables.references(text)]
        names += (name for text in launch.env.values() for name in variables.references(text, in_env=True))
        return {*names, *launch.forwarded.values(), launch.bearer_variable} - {""}

    def _from_project(self) -> dict[str, str]:
        """The project's variables. An entry that names none of them gets none, and so needs no consent."""
        is_wanted = self.typed or not self._references().isdisjoint(self.loaded.project)
        return self.loaded.project if is_wanted else {}

    def _from_client(self) -> dict[str, str]:
        """What the client changes in the environment that it hands on. A withheld variable is emptied."""
        withheld = re.compile(self.config.withholds).search
        emptied = {
            name: "" for name in self.machine.environ if withheld(name) and name.upper() not in MINIMAL
        }
        loaded = self.loaded.own | self._from_project()
        own = {name: text.format(project=self.project) for name, text in self.config.sets.items()}
        return emptied | {name: value for name, value in loaded.items() if not withheld(name)} | own

    def _folder(self, cwd: str) -> Path:
        return (self.project if self.config.has_projects else self.machine.home) / cwd
