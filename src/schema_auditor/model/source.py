"""Where a server's tools come from, as the caller named it."""

from schema_auditor.model.frozen import frozen


@frozen
class Source:
    """At most one of `server`, `command`, `url` and `file`; none for tools that were passed in."""

    server: str | None = None
    """A configured name; `client:name` once it has been found."""
    command: tuple[str, ...] | None = None
    url: str | None = None
    file: str | None = None
    cwd: str | None = None
    env: tuple[str, ...] = ()
    """Names of our variables that the command also gets, or `NAME=value`. Only names are stored."""
    redacted: bool = False
    """Secrets were taken out, so this copy cannot reach the server."""

    @property
    def is_live(self) -> bool:
        return bool(self.server or self.command or self.url)

    @property
    def configured_name(self) -> str | None:
        return self.server and self.server.split(":", 1)[-1]

    @property
    def label(self) -> str:
        return self.server or self.url or self.file or " ".join(self.command or ()) or "inline tools"
