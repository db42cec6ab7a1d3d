import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schema_auditor.analysis.safety.credentials import MASK, find_credentials, mask_credentials
from tests.support.keys import github_token, random_text

KEYS = {
    "an Anthropic API key": lambda seed: "sk-ant-api03-" + random_text(80, seed=seed),
    "an API key": lambda seed: "sk-proj-" + random_text(48, seed=seed),
    "an AWS access key": lambda seed: "AKIA" + random_text(16, string.ascii_uppercase + "234567", seed),
    "a GitHub token": github_token,
    "a Google credential": lambda seed: "AIza" + random_text(35, seed=seed),
    "a Slack token": lambda seed: f"xoxb-{random_text(12, string.digits, seed)}-{random_text(24, seed=seed)}",
    "a Stripe key": lambda seed: "sk_live_" + random_text(24, seed=seed),
    "a JSON Web Token": lambda seed: (
        f"eyJ{random_text(17)}.eyJ{random_text(40)}.{random_text(43, seed=seed)}"
    ),
}


@pytest.mark.parametrize("kind", KEYS)
def test_known_formats_are_found_and_masked(kind):
    for seed in range(50):
        text = f"キーは{KEYS[kind](seed)}です。"
        assert [found.kind for found in find_credentials(text)] == [kind]
        assert mask_credentials(text) == f"キーは{MASK}です。"


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("postgres://app:{}@db.internal/main", random_text(10)),
        ("redis://:{}@cache:6379", random_text(12)),
        ("Authorization: Bearer {}", random_text(32)),
        ('{{"api_key": "{}"}}', random_text(32, "0123456789abcdef")),
        ("-----BEGIN RSA PRIVATE KEY-----\n{}-----END", f"{random_text(64)}\n{random_text(64, seed=2)}\n"),
        ("Bearer {}", github_token()),
    ],
    ids=["url", "url-without-user", "bearer", "labelled", "private-key", "found-twice"],
)
def test_only_the_secret_is_masked(template, secret):
    assert mask_credentials(template.format(secret)) == template.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "sk-xxxx",
        "sk-" + "x" * 48,
        "Bearer <token>",
        "api_key=YOUR_API_KEY_GOES_RIGHT_HERE",
        "api_key: process_env_BILLING_SERVICE_KEY",
        "ghp_" + "1234567890abcdef" * 3,
        "AKIA" + "IOSFODNN7EXAMPLE",
        "postgres://user:password@localhost/db",
        "postgres://postgres:postgres@localhost/db",
        "amqp://app:${BROKER_LOGIN}@broker",
        "sk-learn-model-selection-cross-validation",
        "secret_manager_list_versions_for_project_v2",
        "Starts with -----BEGIN PRIVATE KEY----- and ends likewise.",
        "commit " + random_text(40, "0123456789abcdef"),
        "task-" + random_text(32),
    ],
)
def test_placeholders_and_ids_are_not_credentials(text):
    assert find_credentials(text) == []


@given(st.text(), st.text())
def test_a_key_is_masked_whatever_surrounds_it(before, after):
    assert github_token() not in mask_credentials(f"{before} {github_token()} {after}")
