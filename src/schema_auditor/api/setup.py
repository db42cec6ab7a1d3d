"""Audits every configured server at once."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import anyio

from schema_auditor.advise.cost import client_cost
from schema_auditor.advise.overlap import clashes, overlaps
from schema_auditor.analysis.tokens.count import total_tokens
from schema_auditor.analysis.views import Server
from schema_auditor.api.cache import view_of
from schema_auditor.api.operations import fix
from schema_auditor.api.pipeline import Audit
from schema_auditor.api.routes import Route, route_to_configured
from schema_auditor.api.workspace import Caller, Stored, Workspace, in_thread
from schema_auditor.clients.declare import all_clients
from schema_auditor.model.cost import ClientCost
from schema_auditor.model.errors import AuditError
from schema_auditor.model.setup import NotReached, Setup, SetupServer
from schema_auditor.model.text import count, quote, shorten
from schema_auditor.sources.configs.discovery import Discovery, discover, distinct, preferred
from schema_auditor.sources.configs.server import ConfiguredServer
from schema_auditor.sources.configs.settings import load_settings

_LONGEST_REASON = 400
_NO_CONSENT = (
    "It was not started, as a server in a project's config needs consent. "
    "Audit it by name on the command line, or pass --allow."
)


class _Audited(NamedTuple):
    row: SetupServer
    is_exact: bool
    offered: list[tuple[str, Server]]
    """Each client that configures the server, with the tools that its entry leaves on."""


async def audit_setup(workspace: Workspace, caller: Caller, client: str | None) -> Setup:
    discovery = await in_thread(lambda: discover(Path.cwd(), client))
    groups = distinct(discovery.servers)
    if not groups:
        raise AuditError(" ".join(("No enabled MCP server is configured here.", *discovery.problems[:3])))
    servers = list(map(preferred, groups))
    routes = list(map(route_to_configured, servers))
    await workspace.consent.seek(filter(None, (route.request for route in routes)), caller.ask)
    options = replace(load_settings(Path.cwd()).options, server_name=None)
    job = Audit.prepare(options)
    audited: list[_Audited] = []
    not_reached: list[NotReached] = []

    async def audit_one(server: ConfiguredServer, entries: list[ConfiguredServer], route: Route) -> None:
        is_ambiguous = sum(other.name == server.name for other in servers) > 1
        name = server.qualified_name if is_ambiguous else server.name
        try:
            if route.request and not workspace.consent.covers(route.request):
                raise AuditError(_NO_CONSENT)
            catalog = await route.fetch(workspace.timeout, None)
            stored = await in_thread(lambda: workspace.record(job.report(catalog, route.source)))
            audited.append(await in_thread(lambda: _costed(name, entries, stored)))
        except AuditError as error:
            not_reached.append(NotReached(name, _ends_of(str(error))))
        await caller.progress(
            f"{len(audited) + len(not_reached)} of {len(servers)} servers done: {quote(name)}"
        )

    await caller.progress(f"Starting {count(len(servers), 'server')}")
    async with anyio.create_task_group() as group:
        for arguments in zip(servers, groups, routes, strict=True):
            group.start_soon(audit_one, *arguments)
    return await in_thread(lambda: _summarise(audited, not_reached, discovery, options.model))


def _costed(name: str, entries: list[ConfiguredServer], stored: Stored) -> _Audited:
    report = stored.report
    model, whole = report.options.model, view_of(report.catalog, report.options)
    offered, costs = [], []
    for entry in entries:
        server = whole.only([index for index, tool in enumerate(whole.tools) if entry.offers(tool.name)])
        offered.append((entry.client, server))
        costs.append(client_cost(entry.client, server.tools, replace(report.server, name=entry.name), model))
    shown = {tool for _, server in offered for tool in server.tools if not tool.is_app_only}
    saved = {
        whole.tools[one.index]: sum(step.tokens_saved for step in one.fixes) for one in fix(report).fixed
    }
    row = SetupServer(
        name,
        report.outcome,
        tuple(entry.client for entry in entries),
        len(shown),
        total_tokens(shown, model),
        sum(saved.get(tool, 0) for tool in shown),
        report.summary.error,
        report.summary.warning,
        report.score,
        stored.id,
        tuple(costs),
    )
    return _Audited(row, report.tokens.exact, offered)


def _summarise(
    audited: list[_Audited], not_reached: list[NotReached], discovery: Discovery, model: str
) -> Setup:
    audited.sort(key=lambda one: (-one.row.tokens, one.row.name))
    rows = [one.row for one in audited]
    # Tools can only be mistaken for each other inside one client.
    by_client: defaultdict[str, dict[str, Server]] = defaultdict(dict)
    for row, _, offered in audited:
        for client, server in offered:
            by_client[client][row.name] = server
    clients, together = sorted(by_client), by_client.values()
    costs = {
        client: [cost for row in rows for cost in row.costs if cost.client == client] for client in clients
    }
    return Setup(
        model=model,
        exact=all(one.is_exact for one in audited),
        totals={client: sum(cost.loaded for cost in costs[client]) for client in clients},
        at_start={client: sum(map(_always_paid, costs[client])) for client in clients},
        servers=rows,
        savings=_savings(rows),
        clashes=list(dict.fromkeys(line for servers in together for line in clashes(servers))),
        overlaps=list(dict.fromkeys(line for servers in together for line in overlaps(servers))),
        not_reached=sorted(not_reached, key=lambda missed: missed.name),
        unread=list(discovery.problems),
        disabled=[server.qualified_name for server in discovery.servers if not server.enabled],
        unseen=[f"{client}: {what}" for client in clients if (what := all_clients()[client].config.unseen)],
    )


def _always_paid(cost: ClientCost) -> int:
    return cost.at_start + cost.instructions


def _savings(rows: list[SetupServer]) -> list[str]:
    """For each client, the server that costs most in every request, and then safe fixes."""
    ranked = sorted(
        ((row, cost) for row in rows for cost in row.costs), key=lambda pair: _always_paid(pair[1])
    )
    lines = []
    for client, (row, cost) in sorted({cost.client: (row, cost) for row, cost in ranked}.items()):
        line = (
            f"Turning off {quote(row.name)} in {client} frees {_always_paid(cost):,} tokens in every request"
        )
        if cost.loaded > cost.at_start:
            line += f"; its tools cost up to {cost.loaded:,} more as they are loaded"
        lines.append(f"{line}.")
    fixable = sorted((row for row in rows if row.safe_saving > 0), key=lambda row: -row.safe_saving)
    return lines + [
        f"Safe fixes to {quote(row.name)} would save {row.safe_saving:,} tokens when loaded."
        for row in fixable
    ]


def _ends_of(message: str) -> str:
    """The first line names the failure, and the last line of a dead server's stderr its cause."""
    first, *rest = message.splitlines()
    return " … ".join(shorten(line.strip(" |"), _LONGEST_REASON) for line in (first, *rest[-1:]))
