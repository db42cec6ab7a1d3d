import json
import os
import subprocess
import sys

import pytest

from schema_auditor.analysis.text import lexicon, param_text
from schema_auditor.analysis.text.claims import Claims
from schema_auditor.analysis.views import Server
from schema_auditor.api.cache import ViewCache
from schema_auditor.clients.declare import client_ids
from schema_auditor.engine.dispatch import Part, run_rules
from schema_auditor.engine.judge import judge
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.options import Context, Ignore, Options
from schema_auditor.rules.cases import tool
from schema_auditor.rules.declare import all_rules
from tests.mocks.scripted import StdioMock

TOOLS = [one for rule in all_rules().values() for case in rule.bad[:1] for one in case.catalog.tools[:3]]
STRICT = Options(profile="strict", clients=client_ids())

AUDIT = """
import json, os, sys
import schema_auditor
from schema_auditor.engine import second_core
from schema_auditor.model.codec import to_json

taken = []
remember = second_core.remember
second_core.remember = lambda *result: taken.append(remember(*result))
if sys.argv[1] == "dies":
    first, measure = os.getpid(), second_core.measure
    second_core.measure = lambda *given: measure(*given) if os.getpid() == first else os._exit(1)
report = schema_auditor.audit(json.load(sys.stdin), profile="strict", fork=sys.argv[1] != "alone")
print(bool(taken), to_json(report))
"""


def audited(how):
    command = [sys.executable, "-W", "error::DeprecationWarning", "-c", AUDIT, how]
    done = subprocess.run(command, input=json.dumps(TOOLS), capture_output=True, text=True, check=True)
    return done.stdout.split(" ", 1)


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_a_second_core_changes_no_report_even_if_its_process_dies():
    _, alone = audited("alone")
    assert audited("forked") == ["True", alone]
    assert audited("dies") == ["False", alone]


def test_listing_a_large_live_server_leaves_no_thread_that_would_stop_the_fork(tmp_path):
    mock = StdioMock(tmp_path, tools=[tool(description="Gets an invoice. " * 100_000)])
    program = """import sys, threading, schema_auditor as auditor
auditor.audit(auditor.Command(tuple(sys.argv[1:])))
print(threading.active_count())"""
    done = subprocess.run([sys.executable, "-c", program, *mock.argv], capture_output=True, check=True)
    assert done.stdout.strip() == b"1"


def test_a_server_too_large_to_keep_is_judged_the_same_and_keeps_no_index():
    huge = ViewCache(capacity=1000).view(Catalog(TOOLS), STRICT)
    assert judge(huge, STRICT) == judge(Server(Catalog(TOOLS)), STRICT)
    assert not [one for one in huge.tools if "params" in vars(one)]


def test_kept_findings_follow_the_options_the_place_and_the_siblings():
    cache = ViewCache()
    ignoring = Options(ignores=(Ignore("get_*", (), "Generated."),), levels={"object-open": "error"})
    for options in (Options(), STRICT, ignoring):
        for tools in (TOOLS[::4], TOOLS[::4][::-1], TOOLS[::8]):
            assert judge(cache.view(Catalog(tools), options), options) == judge(
                Server(Catalog(tools)), options
            )


def test_a_preview_runs_every_rule_that_speaks_of_clients():
    speaking = {
        raised.rule
        for rule in all_rules().values()
        for case in rule.bad
        for raised in run_rules(Server(Catalog(case.catalog.tools)), Context()).raised
        if raised.issue.clients
    }
    assert len(speaking) > 40
    assert [rule.id for rule in speaking if not Part.CLIENTS.holds(rule)] == []


def test_claims_that_parameters_share_change_no_finding(monkeypatch):
    shared = judge(Server(Catalog(TOOLS)), STRICT)
    monkeypatch.setattr(param_text, "_shared_claims", Claims)
    assert judge(Server(Catalog(TOOLS)), STRICT) == shared


def test_text_with_only_accents_and_dashes_needs_no_other_languages_patterns(monkeypatch):
    tools = json.loads(json.dumps(TOOLS).replace('"description": "', '"description": "\\u2014 \\u00e9 '))
    english = judge(Server(Catalog(tools)), STRICT)
    param_text._shared_claims.cache_clear()
    monkeypatch.setattr(lexicon, "may_be_cjk", lambda text: not text.isascii())
    assert judge(Server(Catalog(tools)), STRICT) == english
