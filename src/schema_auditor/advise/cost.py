"""What a server's tools cost in one client: as that client names, rewrites and defers them."""

from collections.abc import Iterable
from dataclasses import replace

from schema_auditor.advise.preview import preview
from schema_auditor.analysis.tokens.count import check_model, text_tokens, tool_tokens
from schema_auditor.analysis.views import Server, Tool, derived
from schema_auditor.clients.declare import all_clients
from schema_auditor.clients.names import full_name, prefix
from schema_auditor.model.catalog import ServerInfo
from schema_auditor.model.cost import ClientCost
from schema_auditor.model.options import Options


def client_cost(client: str, tools: Iterable[Tool], server: ServerInfo, model: str) -> ClientCost:
    """`server.name` is its name in the config. A client that cannot run `model` is counted with its own."""
    known = all_clients()[client]
    if known.model and check_model(known.model).provider != check_model(model).provider:
        model = known.model
    costs: dict[str, int] = {}
    deferred = []
    for tool in tools:
        name = full_name(client, tool.name, server.name)
        if name not in costs and (tokens := _loaded(tool, client, server, model)):
            costs[name] = tokens
            if known.deferral and known.deferral.applies(tool):
                deferred.append(name)
    loaded = at_start = sum(costs.values())
    if known.deferral and deferred:
        notice = known.deferral.notice(deferred, prefix(client, server.name), server.instructions or "")
        at_start += text_tokens(notice, model) - sum(costs[name] for name in deferred)
    instructions = 0 if known.repeats_instructions else text_tokens(server.instructions or "", model)
    return ClientCost(client, model, at_start, loaded, instructions)


@derived
def _loaded(tool: Tool, client: str, server: ServerInfo, model: str) -> int:
    if not all_clients()[client].preview:
        return tool_tokens(Tool(tool.fields | {"name": full_name(client, tool.name, server.name)}), model)
    shown = preview(tool, client, server.name, server.instructions)
    if shown.code_mode:
        return text_tokens(shown.code_mode, model)
    return tool_tokens(Tool(shown.tool), model) if shown.tool else 0


def costs_for(server: Server, options: Options) -> tuple[ClientCost, ...]:
    """For the client that runs this model, and for each selected client that has a model of its own."""
    info = replace(server.catalog.server, name=options.server_name or server.catalog.server.name)
    maker = check_model(options.model).provider
    return tuple(
        client_cost(client.id, server.tools, info, options.model)
        for client in all_clients().values()
        if client.model and (client.id in options.clients or check_model(client.model).provider == maker)
    )
