import sys
from pathlib import Path

import pytest

from tests.support.auditor import FLAWED, User, auditor, rules_in

# What the hints ask for, as an agent would write it.
EDITS = {
    "description-marketing": (
        "A powerful, blazing-fast search. The best way to find anything!",
        "Searches the catalogue by title. Returns each match's id, year and shelf.",
    ),
    "description-uninformative": (
        "Get book.",
        "Gets one book's record by its id. Returns its title, year and shelf.",
    ),
    "enum-huge": (
        "shelf: Literal[SHELVES]",
        'shelf: Annotated[str, Field(description="A code such as C07.")]',
    ),
}
NARROWING = ('"maximum": 50', '"maximum": 20')


@pytest.mark.anyio
async def test_an_agent_mends_the_flawed_example_and_is_told_what_it_broke(tmp_path):
    source = Path(FLAWED[1]).read_text()
    copy, user = tmp_path / "server.py", User("accept")
    copy.write_text(source)
    async with auditor(user=user, cwd=tmp_path) as agent:
        before = await agent.call("audit_server", command=[sys.executable, "server.py"])
        assert rules_in(before) >= EDITS.keys()
        for old, new in (*EDITS.values(), NARROWING):
            assert old in source
            source = source.replace(old, new)
        copy.write_text(source)
        after = await agent.call("audit_server", baseline=before["report_id"])
        costs = [
            await agent.call("estimate_token_cost", report_id=run["report_id"]) for run in (before, after)
        ]

    assert rules_in(after).isdisjoint(EDITS)
    assert after["since_baseline"]["fixed"].keys() >= EDITS.keys()
    assert after["score"] > before["score"]
    assert costs[1]["total"] < costs[0]["total"] / 2
    [broken] = [change for change in after["since_baseline"]["changes"] if change["impact"] == "breaking"]
    assert broken["tool"] == "search_books"
    assert 20 < broken["example"]["limit"] <= 50
    assert after["next"].startswith("Breaking")
    assert len(user.questions) == 1
