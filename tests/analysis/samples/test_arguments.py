import json
import random

import pytest
from jsonschema import Draft202012Validator as Judge

from schema_auditor.analysis.samples.arguments import invalid_arguments, valid_arguments
from schema_auditor.analysis.views import Tool
from schema_auditor.rules.cases import param, tool
from tests.support.random_schemas import random_input


def requiring(schema, name="x", **root):
    return Tool(tool({name: schema}, {"required": [name], **root}))


def judge(subject):
    return Judge(subject.input.root.schema, format_checker=Judge.FORMAT_CHECKER)


@pytest.mark.parametrize(
    "schema",
    [
        *(param(format=name) for name in ("date", "email", "uuid", "ipv6", "path")),
        param(pattern=r"^[A-Z][A-Z0-9_]+-\d+$"),
        param(pattern="^0x[a-f0-9]*$", minLength=12),
        param(pattern=r"^(red|green)/[^/\s]{3,}$", maxLength=9),
        param(minLength=40, default="too short"),
        param("number", exclusiveMinimum=0, exclusiveMaximum=0.1),
        param("integer", maximum=-7, multipleOf=5),
        param("array", items=param(), minItems=4, uniqueItems=True),
        param("array", prefixItems=[param(), param("null")], items=False, minItems=2),
        param("array", contains={"const": 7}),
        param("object", additionalProperties=param("boolean"), minProperties=2),
        {"properties": {"a": param(), "b": param()}, "required": ["a"], "dependentRequired": {"a": ["b"]}},
        {"oneOf": [param("integer"), param("number")]},
        {"anyOf": [{"$ref": "#"}, param("null")]},
    ],
    ids=json.dumps,
)
def test_value_is_found(schema):
    subject = requiring(schema)
    assert judge(subject).is_valid(valid_arguments(subject).value)


@pytest.mark.parametrize(
    "schema",
    [
        False,
        {"$ref": "#"},
        {"$ref": "https://elsewhere.invalid/schema"},
        param("text"),
        param(minLength=10**9),
        param(pattern="^(a{9999}){9999}$"),
        param("array", minItems=1000, items=param("array", minItems=1000, items=param(minLength=1000))),
        param("integer", minimum=10**400, multipleOf=1e-300, maximum=0),
    ],
    ids=str,
)
def test_impossible_or_huge_value_is_given_up(schema):
    assert valid_arguments(requiring(schema)) is None


def test_values_come_from_the_user_then_the_schema_and_are_otherwise_marked():
    properties = {
        "id": param(),
        "region": param(examples=["eu"], default="us"),
        "sort": param(enum=["new", "old"]),
        "lines": param("array", items={"properties": {"sku": param()}, "required": ["sku"]}),
    }
    subject = Tool(tool(properties | {"note": param()}, {"required": list(properties)}))
    sample = valid_arguments(subject, {"id": "INV-7"})
    assert sample.value == {"id": "INV-7", "region": "eu", "sort": "new", "lines": [{"sku": "example"}]}
    assert sample.made_up == ("lines[].sku",)
    assert valid_arguments(subject, {"id": 7}) is None


@pytest.mark.parametrize(
    ("name", "schema", "value"),
    [
        ("x", param(format="uri", examples=["https://example.com/a"]), "https://example.invalid/"),
        ("baseUrl", param(), "https://example.invalid/"),
        ("host_name", param(default="localhost", minLength=16), "aexample.invalid"),
        ("x", param(pattern="^https?://"), "https://example.invalid/"),
        ("x", param(pattern=r"^https://example\.com/.+"), None),
        ("x", param(pattern=r"^[a-z]+\.com$"), None),
    ],
)
def test_only_reserved_hosts_are_named(name, schema, value):
    sample = valid_arguments(requiring(schema, name))
    assert (sample and sample.value[name]) == value


def test_arguments_reach_a_nested_parameter():
    branches = [
        {"properties": {"kind": {"const": n}, f"p{n}": param()}, "required": ["kind"]} for n in (1, 2)
    ]
    subject = Tool(tool({"x": param("array", items={"oneOf": branches})}))
    assert valid_arguments(subject).value == {}
    assert valid_arguments(subject, reaching=subject.params[-1]).value == {
        "x": [{"p2": "example", "kind": 2}]
    }


def test_each_invalid_variant_has_one_fault_and_keeps_the_rest():
    page = param("object", properties={"size": param("integer", maximum=50), "sort": {"enum": ["new"]}})
    subject = Tool(tool({"id": param(minLength=2), "page": page}, {"required": ["id"]}))
    found = list(invalid_arguments(subject, {"id": "INV-7", "page": {"sort": "new"}}))
    assert [(each.kind, each.path, each.pointer.rpartition("/")[2]) for each in found] == [
        ("missing-required", "id", "0"),
        ("wrong-type", "id", "type"),
        ("past-length", "id", "minLength"),
        ("wrong-type", "page", "type"),
        ("wrong-type", "page.size", "type"),
        ("past-bound", "page.size", "maximum"),
        ("outside-enum", "page.sort", "enum"),
    ]
    assert found[5].arguments == {"id": "INV-7", "page": {"sort": "new", "size": 51}}
    assert all(len(list(judge(subject).iter_errors(each.arguments))) == 1 for each in found)


def test_random_schemas_agree_with_an_independent_validator():
    violations = 0
    for seed in range(200):
        subject = Tool(tool(inputSchema=random_input(random.Random(seed))))
        for sample in filter(None, (valid_arguments(subject, reaching=each) for each in subject.top_params)):
            assert judge(subject).is_valid(sample.value), seed
            for violation in invalid_arguments(subject, sample.value):
                violations += 1
                assert not judge(subject).is_valid(violation.arguments), seed
    assert violations > 200
