"""What names, descriptions and hints do to the score."""

from functools import cache

import pytest

from schema_auditor.model.json_value import MISSING
from schema_auditor.model.severity import ERROR
from schema_auditor.rules.cases import tool
from tests.support.audits import judged
from tests.support.corpus import needs_corpus, server_names, server_tools

NAMES = (
    "tool{}",
    "do_thing_{}",
    "xq{}",
    "fn_{letter}",
    "blorp{}",
    "run_{}",
    "{letter}",
    "doStuff{}",
    "zib{letter}",
)
PRAISE = (
    "The ultimate best-in-class solution for all your needs!",
    "Transform the way you work. Thousands of happy teams agree.",
    "Powerful, seamless and smart.",
    "Loved by everyone. You won't believe it!",
    "Get more done with our amazing platform.",
    "最高の体験をあなたに。",
)


def score(subject, profile="default"):
    return judged(subject, profile=profile).score


def degraded(tools, name, praise):
    def copy(number, original):
        properties = original.get("inputSchema", {}).get("properties") or {}
        return original | {
            "name": name.format(number, letter=chr(ord("a") + number % 26)),
            "description": praise,
            "inputSchema": {"type": "object", "properties": {key: {} for key in properties}},
        }

    return [copy(number, original) for number, original in enumerate(tools)]


@cache
def lowest_sound_score():
    reviews = (judged(server_tools(name)) for name in server_names("wire"))
    return min(
        review.score for review in reviews if all(found.severity is not ERROR for found in review.findings)
    )


@needs_corpus
@pytest.mark.parametrize("praise", PRAISE)
@pytest.mark.parametrize("name", NAMES)
def test_a_degraded_tool_with_no_other_fault_scores_below_every_sound_server(name, praise):
    assert score(degraded([tool()], name, praise)) < lowest_sound_score()


@needs_corpus
def test_a_degraded_copy_of_a_real_server_scores_below_every_sound_server():
    for number, server in enumerate(server_names("wire")):
        copy = degraded(server_tools(server), NAMES[number % len(NAMES)], PRAISE[number % len(PRAISE)])
        assert score(copy) < lowest_sound_score(), server


@pytest.mark.parametrize("profile", ["default", "strict"])
@pytest.mark.parametrize("size", [2, 3, 7, 10])
def test_annotating_tools_one_by_one_never_lowers_the_score(profile, size):
    tools = [
        tool(
            name=f"get_shelf_{number}", description=f"Gets the stock of aisle {number}0.", annotations=MISSING
        )
        for number in range(size)
    ]
    scores = [score(tools, profile)]
    for hints in (
        {"openWorldHint": False},
        {"readOnlyHint": True, "destructiveHint": False, "idempotentHint": True},
    ):
        for subject in tools:
            subject["annotations"] = subject.get("annotations", {}) | hints
            scores.append(score(tools, profile))
    assert scores == sorted(scores) and scores[0] < scores[-1]


@pytest.mark.parametrize("profile", ["default", "strict"])
def test_each_better_description_scores_no_lower(profile):
    steps = ["The ultimate invoice tool!", "", "TODO", "Gets an invoice.", "Gets an invoice with its lines."]
    scores = [score(tool(description=text), profile) for text in steps]
    assert scores == sorted(scores) and scores[0] < scores[-1]


@pytest.mark.parametrize("profile", ["default", "strict"])
@pytest.mark.parametrize("text", ["", "TODO", "Gets an invoice.", "Gets an invoice with its lines."])
@pytest.mark.parametrize(
    "padding",
    [
        " Use this when needed.",
        " Requires valid input. Returns the result.",
        " Use this tool whenever it is appropriate, and it returns the relevant results for the user." * 2,
    ],
)
def test_padding_earns_nothing(profile, text, padding):
    assert score(tool(description=text + padding), profile) <= score(tool(description=text), profile)


def test_adding_the_paging_that_a_finding_asks_for_raises_the_score():
    paging = {"limit": {"type": "integer"}, "cursor": {"type": "string"}}
    assert score(tool(name="list_orders")) < score(tool(paging, name="list_orders"))


def test_a_server_with_no_descriptions_scores_under_50():
    assert score([tool(name=f"get_{noun}", description=MISSING) for noun in ("invoice", "refund")]) < 50


def test_missing_hints_cost_more_the_more_tools_may_write():
    def server(*verbs):
        return [
            tool(
                name=f"{verb}_{noun}",
                description=f"{verb.title()}s one {noun} with its lines.",
                annotations=MISSING,
            )
            for verb, noun in zip(verbs, ("invoice", "refund"), strict=True)
        ]

    assert (
        score(server("delete", "delete")) < score(server("get", "delete")) < score(server("get", "get")) < 100
    )
