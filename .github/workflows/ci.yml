name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: |
            3.11
            3.12
      - run: bash .ci/run
      - uses: ./
        with:
          source: -- .venv/bin/python examples/fixed_server.py
          args: --probe --profile strict --fail-on warning
