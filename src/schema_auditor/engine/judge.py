"""One pass of the whole rule library over a catalog."""

from collections import Counter

from schema_auditor.analysis.views import Server
from schema_auditor.engine.checklist import judge_checklist
from schema_auditor.engine.dispatch import run_rules
from schema_auditor.engine.matrix import client_matrix
from schema_auditor.engine.score import score
from schema_auditor.engine.second_core import can_fork, second_core
from schema_auditor.engine.selection import select
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.judgement import Judgement, SkippedRule
from schema_auditor.model.options import Context, Options


def context_for(catalog: Catalog, options: Options) -> Context:
    info = catalog.server
    return Context(options.server_name or info.name, info.revision, options.model, options.budget)


def judge(server: Server, options: Options, *, forks: bool = False) -> Judgement:
    context = context_for(server.catalog, options)
    if forks and can_fork(server):
        with second_core(server, context) as join:
            run = run_rules(server, context, join)
    else:
        run = run_rules(server, context)
    findings, hidden = select(run, server, options)
    return Judgement(
        findings=findings,
        score=score(findings, server.tools),
        checklist=judge_checklist(run, server.catalog.probe),
        clients=client_matrix(run, options.clients),
        skipped=[SkippedRule(*skip, times) for skip, times in sorted(Counter(run.skips).items())],
        hidden=hidden,
    )
