"""python -m recorder.check [FOLDER]: compares our verdicts, previews and token counts with recordings."""

import json
import re
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from recorder import store
from recorder.record import RUNS, SERVER
from schema_auditor.advise.cost import client_cost
from schema_auditor.advise.preview import preview
from schema_auditor.analysis.tokens.count import text_tokens, total_tokens
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.clients.declare import all_clients
from schema_auditor.clients.facts import Fault, hurt_by
from schema_auditor.engine.dispatch import Pass, Raised, RuleRun, run_rules
from schema_auditor.engine.matrix import client_matrix
from schema_auditor.model.catalog import Catalog, ServerInfo
from schema_auditor.model.client import ClientVerdict, Verdict
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import DEFAULT_MODEL, Context
from schema_auditor.rules.declare import all_rules

_HASH = re.compile(r"(?<=_)[0-9a-f]{12}\b")


class Comparison(NamedTuple):
    ours: ClientVerdict
    seen: Verdict

    @property
    def is_right(self):
        return (self.ours.verdict if self.ours.verdict.fails else Verdict.WORKS) is self.seen


def server_of(case):
    info = ServerInfo("recorded", instructions=case.get("instructions"), revision="2025-11-25")
    return Server(Catalog(case["tools"], info))


def verdicts(server, case):
    """By client. What only a call can show counts where the case has a call."""
    raised = list(run_rules(server, Context(SERVER, server.catalog.server.revision)).raised)
    if "fault" in case:
        raised.append(
            Raised(
                all_rules()["result-breaks-schema"], 0, Issue("", "", clients=hurt_by(Fault(case["fault"])))
            )
        )
    if "call" not in case:
        raised = [entry._replace(issue=_without_calls(entry.issue)) for entry in raised]
    return {row.client: row for row in client_matrix(RuleRun(Pass(raised), own=()), ())}


def _without_calls(issue):
    return replace(issue, clients=tuple(fact for fact in issue.clients if not fact.only_calls))


def seen(server, case, ways, name):
    """The worst that happened in any of a client's ways."""
    results = [way[name] for way in ways.values() if name in way]
    fewest = min(len(result["sent"]) for result in results)
    if not fewest:
        return Verdict.REQUEST_FAILS
    is_lost = "call" in case and not all(
        result["answered"] and result["received"] == case["call"]
        for result in results
        if "answered" in result
    )
    expected = sum(not tool.is_app_only for tool in server.tools)
    return Verdict.TOOLS_DROPPED if fewest < expected or is_lost else Verdict.WORKS


def unlike_previews(client, server, ways, name):
    """For each tool that the client sent: None if a preview equals it, or else the tool."""
    shown = [preview(tool, client, SERVER, server.catalog.server.instructions) for tool in server.tools]
    for way in ways.keys() - {"deferred"}:
        ours = [one.code_mode if way == "code-mode" else one.tool for one in shown if one.tool]
        for tool in ways[way][name]["sent"]:
            text = json.dumps(tool["description"] if way == "code-mode" else tool)
            unhashed = _HASH.sub("#" * 12, text) if _HASH.search(tool["name"]) else text
            yield None if json.loads(unhashed) in ours else tool


def claude_tokens(server, ways, name):
    """Ours, and our counter's on what Claude Code sent: at the start, and with every tool loaded."""
    ours = client_cost("claude-code", server.tools, ServerInfo(SERVER), DEFAULT_MODEL)
    first = ways["deferred"][name]["sent"]
    names = "".join(f"{tool['name']}\n" for tool in first if "inputSchema" not in tool)
    whole = [Tool(tool) for tool in first if "inputSchema" in tool]
    at_start = (text_tokens(names, DEFAULT_MODEL) if names else 0) + total_tokens(whole, DEFAULT_MODEL)
    loaded = total_tokens(map(Tool, ways["upfront"][name]["sent"]), DEFAULT_MODEL)
    return (ours.at_start, ours.loaded), (at_start, loaded)


def main(folder):
    recordings = {client: found["ways"] for client in RUNS if (found := store.load(client, folder))}
    counts = {client: Counter() for client in recordings}
    for name, case in store.load("served", folder).items():
        server = server_of(case)
        ours = verdicts(server, case)
        if "claude-code" in recordings:
            counted, sent = claude_tokens(server, recordings["claude-code"], name)
            labels = ("tokens at the start", "tokens loaded", "sent at the start", "sent loaded")
            counts["claude-code"].update(dict(zip(labels, (*counted, *sent), strict=True)))
        for client, ways in recordings.items():
            both = Comparison(ours[client], seen(server, case, ways, name))
            counts[client].update({"lists": 1, "right": both.is_right})
            if not both.is_right:
                is_false = both.ours.confirmed and both.ours.verdict.rank > max(both.seen.rank, 1)
                counts[client]["false confirmed failures"] += is_false
                print(f"{client} {name}: we say {both.ours.verdict} {both.ours.rules}, it was {both.seen}")
            for unlike in (
                unlike_previews(client, server, ways, name) if all_clients()[client].preview else ()
            ):
                counts[client].update({"tools": 1, "exact previews": not unlike})
                if unlike:
                    print(f"{client} {name}: the preview of {unlike['name']} differs")
    for client, counted in counts.items():
        print(f"{client}:", ", ".join(f"{number} {what}" for what, number in counted.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else store.FIXTURES)
