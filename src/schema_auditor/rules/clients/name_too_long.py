from schema_auditor.clients.names import length_facts, longest_safe_name
from schema_auditor.rules.clients._declare import *
from schema_auditor.rules.spec.name_invalid import LONGEST_VALID


@client_rule(
    Fault.NAME_LENGTH,
    id="name-too-long",
    on=Server,
    bad=[
        Case(tool(name="get_invoice_api_v2_accounts_account_id_invoices_invoice_id_lines_get"), at="/name"),
        Case(
            Catalog(
                [tool(name="get_invoice_with_lines_and_payments")],
                ServerInfo("northern-region-billing-service"),
            ),
            at="/name",
        ),
    ],
    good=[Case(tool(name="get_invoice_with_lines_and_payments"), why="It fits under a short server name.")],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A name is too long for a client, counting the prefix that the client adds.

    Why: Past its limit a client refuses every request, drops the tool, or cuts the name.

    Fix: Shorten the name. Generated names often repeat the route or the service.

    Limits: A prefix holds the server's name in the user's config. Unless that is given, the name that the
    server reports stands in for it, or else `my-server`, and what depends on that guess is at most a warning.
    """
    is_guess = context.server_name in (None, server.catalog.server.name)
    longest = max(longest_safe_name(context.server_name), 0)
    hint = f"Shorten the name, or the server's name in the config. {longest} characters fit every client."
    for index, listed in enumerate(server.tools):
        if longest < len(listed.name) <= LONGEST_VALID:
            facts = length_facts(listed.name, context.server_name, is_guess=is_guess)
            yield Issue(
                "/name", f"The name has {len(listed.name)} characters.", hint, clients=facts, index=index
            )
