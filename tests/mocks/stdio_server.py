"""A hand-written MCP server on stdio. Its behaviour comes from a JSON file: see `script.py`."""

import json
import os
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
from script import Script


def write(data):
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def main():
    script = Script(json.loads(Path(sys.argv[1]).read_text()), write)
    script.log({"pid": os.getpid(), "env": dict(os.environ), "cwd": str(Path.cwd())})
    script.perform(script.options.get("start", []), None)
    for line in sys.stdin.buffer:
        script.handle(json.loads(line))
    time.sleep(script.options.get("linger", 0))


main()
