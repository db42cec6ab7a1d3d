import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schema_auditor.model.catalog import Flaw, FlawKind
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import is_too_deep
from schema_auditor.sources.files.json_text import parse_json, parse_sequence
from schema_auditor.sources.files.listing import ToolPlace, place_flaws

DUPLICATE, NOT_FINITE, UNICODE = FlawKind
LARGEST = sys.float_info.max


@pytest.mark.parametrize(
    ("data", "value", "flaws"),
    [
        (b'{"a": [1, 2.5, "\\ud83d\\ude00", "\\\\ud800"]}', {"a": [1, 2.5, "😀", "\\ud800"]}, []),
        (b'[{"a/b": 1, "a/b": 2, "a/b": 3}]', [{"a/b": 3}], [(DUPLICATE, "/0/a~1b")]),
        (b'{"a": 1, "a": "\\u003A"}', {"a": ":"}, [(DUPLICATE, "/a")]),
        (b"[-9223372036854775809, 18446744073709551617]", [-(2**63) - 1, 2**64 + 1], []),
        (b'{"a": NaN}', {"a": None}, [(NOT_FINITE, "/a")]),
        (b"[-Infinity, 1e400]", [-LARGEST, LARGEST], [(NOT_FINITE, "/0"), (NOT_FINITE, "/1")]),
        (b"[" + b"9" * 5000 + b", 7]", [LARGEST, 7], [(NOT_FINITE, "/0")]),
        (b'{"a": "x\\ud800"}', {"a": "x\ufffd"}, [(UNICODE, "/a")]),
        (b'{"\\uDC00": 1}', {"\ufffd": 1}, [(UNICODE, "/\ufffd")]),
        (b'{"a": "caf\xe9"}', {"a": "caf\ufffd"}, [(UNICODE, "/a")]),
        ('["\ud800"]', ["\ufffd"], [(UNICODE, "/0")]),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_repairs_and_records_what_parsing_hides(data, value, flaws):
    assert parse_json(data) == (value, tuple(Flaw(kind, None, at) for kind, at in flaws))


@pytest.mark.parametrize(("opener", "closer"), [("[", "]"), ('{"]": ', "}"), ('[0, {"a":\n', "}]")])
def test_a_very_deep_value_does_not_cost_its_neighbours(opener, closer):
    deep = opener * 20_000 + "1" + closer * 20_000
    parsed = parse_json(f'["before", {deep}, {{"after": NaN}}]')
    assert parsed.value[::2] == ["before", {"after": None}]
    assert is_too_deep(parsed.value[1])
    assert parsed.flaws == (Flaw(NOT_FINITE, None, "/2/after"),)


@given(st.from_regex(r"-?(0|[1-9][0-9]{0,25})(\.[0-9]{1,25})?([eE][+-]?[0-9]{1,2})?", fullmatch=True))
def test_a_number_is_read_as_python_reads_it(digits):
    assert repr(parse_json(digits).value) == repr(json.loads(digits))


def test_broken_json_names_its_place_and_quotes_nothing():
    with pytest.raises(AuditError, match="line 2, column 8") as error:
        parse_json('{\n  "a": hunter2}')
    assert "hunter2" not in str(error.value)


def test_the_place_stays_true_after_comments_and_deep_values():
    with pytest.raises(AuditError, match="line 4, column 3"):
        parse_sequence("/* one\ntwo */ [" + "[" * 20_000 + "\n" + "]" * 20_000 + ",\n  x]")


def test_comment_marks_and_commas_in_strings_are_kept():
    text = '{"a": "http://x/*y*/,]", /* "b": 1, */ "c": ["\\"//",], // end\n}'
    assert parse_sequence(text).value == [{"a": "http://x/*y*/,]", "c": ['"//']}]


@pytest.mark.parametrize("text", ["[1] /* never closed [2]", "[" * 100_000, '{"a": 1} x'], ids=len)
def test_text_that_is_only_partly_json_is_refused(text):
    with pytest.raises(AuditError, match="Invalid JSON"):
        parse_sequence(text)


def test_a_message_is_one_value_without_comments():
    for text in ("{} {}", "{} // note"):
        with pytest.raises(AuditError):
            parse_json(text)


def test_the_record_of_flaws_is_bounded():
    parsed = parse_json('{"' + "k" * 100_000 + '": [' + "NaN," * 5_000 + "NaN]}")
    assert 0 < len(parsed.flaws) < 100
    json.dumps(parsed.value, allow_nan=False)


def test_flaws_are_placed_on_their_tools():
    flaws = [Flaw(DUPLICATE, None, at) for at in ("/result/tools/2/name", "/result/tools/0", "/result/tools")]
    places = [ToolPlace(f"/result/tools/{position}") for position in range(3)]
    assert tuple(place_flaws(flaws, places, first=10)) == (
        Flaw(DUPLICATE, 12, "/name"),
        Flaw(DUPLICATE, 10, ""),
        Flaw(DUPLICATE, None, "/result/tools"),
    )


FRAGMENTS = [*b'[ ] { } , : " "a" "a": 1 1e999 NaN \\ud800 \\ \xff \xef\xbb\xbf \0'.split()]


@given(st.binary() | st.lists(st.sampled_from(FRAGMENTS)).map(b"".join))
def test_whatever_parses_can_be_written_as_strict_json(data):
    try:
        value = parse_json(data).value
    except AuditError:
        return
    assert json.loads(json.dumps(value, allow_nan=False, ensure_ascii=False).encode()) == value
