import os
import re
import shutil
from pathlib import Path


def is_stream(path: Path) -> bool:
    """A device or a pipe. /dev/stdout is one even where the shell has led it to a file."""
    is_descriptor = re.fullmatch(r"/dev/std(out|err)|/(dev|proc/self)/fd/\d+", str(path))
    return bool(is_descriptor) or (path.exists() and not path.is_file())


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Readers see the old file or the whole new one. A link is followed and permissions are kept."""
    if is_stream(path):
        with path.open("ab") as stream:
            stream.write(data)
        return
    path = path.resolve()
    if private:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    mode = 0o600 if private or path.exists() else 0o666
    partial = path.with_name(f".{path.name}.{os.urandom(8).hex()}")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        if path.exists() and not private:
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
