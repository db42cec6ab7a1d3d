"""What the MCP conformance suite runs as its client: a user who probes a URL and signs in when told to."""

import json
import os
import re
import sys
import tempfile
from functools import partial

import anyio
import httpx2

from schema_auditor.model.errors import AuditError
from schema_auditor.model.target import Endpoint
from schema_auditor.sources.live import oauth
from schema_auditor.sources.live.capture import capture
from schema_auditor.sources.probe.run import probe

SIGN_INS = 3
CONTEXT = json.loads(os.environ.get("MCP_CONFORMANCE_CONTEXT", "{}"))
# The suite's fixed client id. Nothing fetches it.
METADATA_URL = "https://conformance-test.local/client-metadata.json"


def client():
    if "client_id" in CONTEXT:
        return oauth.Registration(CONTEXT["client_id"], CONTEXT.get("client_secret"))
    if os.environ["MCP_CONFORMANCE_SCENARIO"] == "auth/basic-cimd":
        return oauth.Registration(metadata_url=METADATA_URL, redirect_uri="http://127.0.0.1:0/callback")
    return None


async def approve(url):
    await anyio.to_thread.run_sync(partial(httpx2.get, url, follow_redirects=True, trust_env=False))


async def refusals(target):
    """Lists the tools and calls each. Returns what the user is told of failures."""
    try:
        names = [tool["name"] for tool in (await capture(target, timeout=20)).tools]
        arguments = {call["name"]: call["arguments"] for call in CONTEXT.get("toolCalls", [])}
        log = (await probe(target, named=names, arguments=arguments, timeout=20)).probe
    except AuditError as error:
        return str(error)
    print(*log.left_alone, sep="\n", file=sys.stderr)
    return " ".join(call.excerpt for call in log.calls if call.outcome == "not-delivered")


async def main(url):
    for _ in range(SIGN_INS):
        told = await refusals(Endpoint(url))
        if "schema-auditor login" not in told:
            return told or None
        scopes = re.findall(r"--scope '?([^'`]+)", told)[:1]
        await oauth.login(url, client(), scopes, open_url=approve)
    return await refusals(Endpoint(url)) or None


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, XDG_STATE_HOME=home)
        sys.exit(anyio.run(main, sys.argv[-1]))
