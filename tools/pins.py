"""Checks the download pins against their hosts, or refreshes them. For a maintainer who is online.

.venv/bin/python tools/pins.py check [NAME…] [--full]
.venv/bin/python tools/pins.py refresh NAME… [--replace OLD NEW]
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

import requests

from pomelo_assistant.downloads import checksums, pins
from pomelo_assistant.downloads.progress import Progress
from pomelo_assistant.downloads.unpack import unpack
from pomelo_assistant.failure import Failure

OPTIONS = {"timeout": 60, "headers": {"Accept-Encoding": "identity"}}


def announced(file):
    """The Hub gives a large file's size and SHA256 with its redirect, which saves gigabytes."""
    headers = requests.head(file.url, allow_redirects=False, **OPTIONS).headers
    sha256 = re.fullmatch('"([0-9a-f]{64})"', headers.get("X-Linked-ETag", ""))
    if sha256 and "X-Linked-Size" in headers:
        return file._replace(size=int(headers["X-Linked-Size"]), sha256=sha256[1])
    return None


def measured(part, file):
    """Downloads the file. An archive must also unpack safely and hold the part's entry point."""
    with tempfile.TemporaryDirectory() as scratch:
        path, tree = Path(scratch, file.name), Path(scratch, "unpacked")
        with requests.get(file.url, stream=True, **OPTIONS) as response, path.open("wb") as copy:
            response.raise_for_status()
            if "html" in response.headers.get("Content-Type", ""):
                raise Failure(f"{file.url} gave a web page")
            copy.writelines(response.iter_content(2**20))
        length = path.stat().st_size
        if int(response.headers.get("Content-Length", length)) != length:
            raise Failure(f"{file.url} was cut short")
        if part.archive:
            unpack(path, tree, Progress(length))
            if not (tree / part.entry).exists():
                raise Failure(f"{file.name} doesn't hold {part.entry}")
        return file._replace(size=length, sha256=checksums.sha256(path))


def check(parts, full):
    sound = True
    for part in parts:
        for file in part.files:
            try:
                found = (not full and announced(file)) or measured(part, file)
                fault = "" if found == file else f"now {found.size} bytes, {found.sha256}"
            except (OSError, Failure) as error:
                fault = str(error)
            print(f"WRONG {file.url}: {fault}" if fault else f"ok    {file.url}", flush=True)
            sound &= not fault
    return sound


def refresh(table, parts, old, new):
    """The table is written only if every file could be measured."""
    blocks = table.read_text(encoding="utf-8").split("[[part]]")
    for part in parts:
        number = 1 + pins.read(table).index(part)
        moved = part._replace(entry=part.entry.replace(old, new))
        block = blocks[number].replace(f'entry = "{part.entry}"', f'entry = "{moved.entry}"')
        for file in part.files:
            found = measured(moved, file._replace(url=file.url.replace(old, new)))
            block = block.replace(as_toml(file), as_toml(found))
            if as_toml(found) not in block:
                raise Failure(f"{file.url} isn't written as url, size and sha256 on three lines")
            print(as_toml(found), end="\n\n", flush=True)
        blocks[number] = block
    table.write_text("[[part]]".join(blocks), encoding="utf-8")


def as_toml(file):
    return f'url = "{file.url}"\nsize = {file.size}\nsha256 = "{file.sha256}"'


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("command", choices=["check", "refresh"])
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--full", action="store_true", help="download even the Hub's large files")
    parser.add_argument("--replace", nargs=2, default=["", ""], metavar=("OLD", "NEW"))
    parser.add_argument("--table", type=Path, default=pins.TABLE)
    options = parser.parse_intermixed_args()
    parts = pins.read(options.table)
    if unknown := set(options.names) - {part.name for part in parts}:
        parser.error(f"no part is called {', '.join(sorted(unknown))}")
    chosen = [part for part in parts if part.name in options.names]
    if options.command == "check":
        sys.exit(0 if check(chosen or parts, options.full) else 1)
    if not chosen:
        parser.error("name the parts to refresh")
    try:
        refresh(options.table, chosen, *options.replace)
    except (OSError, Failure) as error:
        sys.exit(f"Nothing was changed: {error}")


if __name__ == "__main__":
    main()
