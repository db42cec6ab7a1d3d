from schema_auditor.analysis.text.roles import by_meaning
from schema_auditor.rules.prelude import *


def _tools(*names: str) -> list[JsonObject]:
    return [tool({name: param()}, name=f"get_part_{number}") for number, name in enumerate(names)]


@rule(
    id="param-names-mixed",
    on=Server,
    severity=INFO,
    basis=Basis.VENDOR_ADVICE,
    sources=[ANTHROPIC],
    weight=0.5,
    bad=[
        Case(_tools("payer_id", "payer_id", "payerId"), at="/inputSchema/properties/payerId"),
        Case(_tools("group_name", "group_name", "group_name", "group"), at="/inputSchema/properties/group"),
        Case(_tools("offset", "skip"), at="/inputSchema/properties/skip"),
    ],
    good=[Case(_tools("payer_id", "payer_name"), why="They hold different things.")],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """One argument has different names in different tools.

    Why: A model carries a name over from its last call, and the argument is refused or silently ignored.

    Fix: Use one name in every tool. Existing callers must change too.

    Limits: It is a doubt, as a rename breaks callers and pays only where the handler ignores the other name.
    """
    for places in by_meaning(server).values():
        if len(places) == 1 or len({found.name for _, found in places}) == 1:
            continue
        [(usual, count)] = Counter(found.name for _, found in places).most_common(1)
        # A tool that takes both names tells them apart.
        if any(found.name != usual and usual in found.owner.properties for _, found in places):
            continue
        model = next(server.tools[index].label(index) for index, found in places if found.name == usual)
        for index, found in places:
            # `project` and `project_name` may differ on purpose, above all in `create_project`.
            adds_a_word = (last_word(found.name) == "name") != (last_word(usual) == "name")
            is_subject = split_identifier(usual)[:1] == name_action(server.tools[index]).object[-1:]
            if found.name != usual and not (adds_a_word and (is_subject or count < 3)):
                message = f"{quote(found.name)} is called {quote(usual)} in {quote(model)}."
                yield Issue(found.pointer, message, confidence="low", index=index)
