"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from schema_auditor.model.limits import LIVE_TIMEOUT_SECONDS
from schema_auditor.model.target import Command, Endpoint

if TYPE_CHECKING:
    from schema_auditor.api.inputs import Loaded

Callback = Callable[..., Any]
Named = str | Command | Endpoint


class _ClientOption(click.Option):
    """Loads the clients only when the help is shown."""

    def get_help_record(self, context: click.Context) -> tuple[str, str] | None:
        from schema_auditor.clients.declare import client_ids

        known = ", ".join(client_ids())
        self.help = f"A client to report on, in place of the default five, which come first: {known}."
        return super().get_help_record(context)


clients = click.option("--client", "clients", cls=_ClientOption, multiple=True, metavar="ID")
profile = click.option("--profile", type=click.Choice(["default", "strict"]), help="strict adds style rules.")
server_name = click.option(
    "--server-name",
    metavar="NAME",
    help="The server's name in the client's config, which counts towards name limits.",
)
output = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Write to this file.",
)
timeout = click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=LIVE_TIMEOUT_SECONDS,
    show_default=True,
    metavar="S",
    help="Seconds that a live server may take.",
)
allow = click.option(
    "--allow",
    multiple=True,
    metavar="PATTERN",
    help="A command that may start without asking; * is one argument.",
)


fail_on = click.option(
    "--fail-on", type=click.Choice(["error", "warning", "never"]), default="error", show_default=True
)


def formats(*more: str) -> Callable[[Callback], Callback]:
    return click.option(
        "--format", "form", type=click.Choice(["text", "json", *more]), help="[default: text]"
    )


class _TakesCommand(click.Command):
    """Tells `-- COMMAND` from other arguments, which click alone does not."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--" in args:
            split = args.index("--")
            args, ctx.meta["argv"] = args[:split], tuple(args[split + 1 :])
        return super().parse_args(ctx, args)


def source_command(callback: Callback) -> click.Command:
    """A command that takes SOURCE. Its callback gets `source` and `timeout`."""

    @click.command(cls=_TakesCommand)
    @click.argument("words", nargs=-1, metavar="SOURCE")
    @click.option("--header", "headers", multiple=True, metavar="'NAME: VALUE'", help="Sent to a URL.")
    @timeout
    @wraps(callback)
    def command(words: tuple[str, ...], headers: tuple[str, ...], **options: Any) -> None:
        callback(source=_source(words, click.get_current_context().meta.get("argv"), headers), **options)

    return command


def files_of(source: Named) -> tuple[str, ...]:
    """What may name a file that the source needs."""
    return (source,) if isinstance(source, str) else source.argv if isinstance(source, Command) else ()


def opened(source: Named, seconds: float) -> "Loaded":
    from schema_auditor.api.inputs import load
    from schema_auditor.cli.output import spinner

    with spinner() as on_step:
        return load(source, timeout=seconds, on_step=on_step)


def _source(words: tuple[str, ...], argv: tuple[str, ...] | None, headers: tuple[str, ...]) -> Named:
    if len(words) + bool(argv) != 1:
        raise click.UsageError("Give one SOURCE: a file, -, a URL, a configured name, or -- COMMAND ARGS.")
    if headers and (argv or "://" not in words[0]):
        raise click.UsageError("--header goes with a URL.")
    if argv:
        return Command(argv, inherit_env=True)
    if not all(":" in header for header in headers):
        raise click.UsageError("Write --header as 'NAME: VALUE'.")
    pairs = (header.split(":", 1) for header in headers)
    return Endpoint(words[0], {name.strip(): value.strip() for name, value in pairs}) if headers else words[0]
