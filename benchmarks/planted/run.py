"""Plants one fault at a time in public repositories. docs/reliability.md gives the method.

python -m benchmarks.planted.run CLONES [--only REGEX] [--port NUMBER]
"""

from __future__ import annotations

import argparse
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.clones import MissingCloneError, checked_out
from benchmarks.planted import dockerfile_sites, workload_sites
from benchmarks.planted.plants import CODES, WRONG_PORT, Plant, read
from stacklens.engine import Engine
from stacklens.facts import Severity

Row = dict[str, Any]
Alarms = Counter[tuple[str, str, str]]

REPOSITORIES = Path(__file__).with_name("repositories.toml")


def plants_in(root: Path, row: Row) -> list[Plant]:
    found = [
        plant
        for file in dockerfile_sites.dockerfiles(root)
        for plant in dockerfile_sites.plants(root, file)
    ]
    found += workload_sites.plants(root, row.get("images"), row.get("required", {}))
    found += _listed(root, row)
    harmless = [each["plants"] for each in row.get("harmless", ())]
    return [
        plant
        for plant in dict.fromkeys(found)
        if not any(re.match(each, f"{plant.kind} {plant.site}") for each in harmless)
    ]


def _listed(root: Path, row: Row) -> Iterator[Plant]:
    for edit in row.get("edits", ()):
        path, line = edit["at"].rsplit(":", 1)
        file = read(root, path)
        before = "".join(file.text.splitlines(keepends=True)[: int(line) - 1])
        start = file.text.index(edit["old"], len(before))
        span = (start, start + len(edit["old"]))
        yield file.plant(edit.get("kind", "package"), span, edit.get("new", ""))


def alarms(engine: Engine) -> Alarms:
    return Counter(
        (each.code, each.span.path, each.message)
        for each in engine.analyze().findings
        if each.severity in (Severity.ERROR, Severity.WARNING)
    )


def is_caught(engine: Engine, plant: Plant, before: Alarms) -> bool:
    """Whether the plant raises a new warning or error of its kind. The file is then put back."""
    workspace = engine.workspace
    if plant.text is None:
        file = workspace.root / plant.path
        content = file.read_bytes()
        file.unlink()
        workspace.refresh([plant.path])
        after = alarms(engine)
        file.write_bytes(content)
        workspace.refresh([plant.path])
    else:
        workspace.set_buffer(plant.path, plant.text)
        after = alarms(engine)
        workspace.close_buffer(plant.path)
    return any(code in CODES[plant.kind] for code, _, _ in after - before)


def measure(clones: Path, row: Row, port: str) -> Iterator[tuple[str, bool]]:
    """Each plant's kind and outcome. Prints the misses, and what is reported with no plant."""
    with checked_out(clones, row["name"], row["commit"]) as root:
        engine = Engine(root)
        before = alarms(engine)
        for code, path, message in before.elements():
            print(f"unplanted  {row['name']}  {code} {path}: {message}", flush=True)
        for plant in _with_port(root, plants_in(root, row), port):
            caught = is_caught(engine, plant, before)
            if not caught:
                print(f"missed     {row['name']}  {plant.kind} {plant.site}", flush=True)
            yield plant.kind, caught


def _with_port(root: Path, plants: list[Plant], port: str) -> Iterator[Plant]:
    """Leaves out the sites that have this very port."""
    for plant in plants:
        if plant.kind != "port" or plant.text is None:
            yield plant
        elif (text := plant.text.replace(WRONG_PORT, port)) != read(root, plant.path).text:
            yield replace(plant, text=text)


def summary(outcomes: list[tuple[str, str, bool]]) -> Iterator[str]:
    """A Markdown table, with a row for each kind and a column for each group of repositories."""
    groups = list(dict.fromkeys(group for group, _, _ in outcomes))

    def cell(wanted: str, label: str) -> str:
        found = [hit for group, kind, hit in outcomes if group == wanted and label in (kind, "all")]
        return f"{sum(found)}/{len(found)} ({sum(found) / len(found):.0%})" if found else ""

    yield f"| Plants | {' | '.join(groups)} |\n|---|{'--:|' * len(groups)}"
    for label in (*CODES, "all"):
        yield f"| {label} | {' | '.join(cell(group, label) for group in groups)} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder of clones, each named owner+name")
    parser.add_argument("--only", default="", help="a pattern for group/owner/name")
    parser.add_argument("--port", default=WRONG_PORT, help="the wrong port to plant")
    arguments = parser.parse_args()
    try:
        outcomes = [
            (group, kind, caught)
            for group, rows in tomllib.loads(REPOSITORIES.read_text()).items()
            for row in rows
            if re.search(arguments.only, f"{group}/{row['name']}")
            for kind, caught in measure(arguments.clones, row, arguments.port)
        ]
    except MissingCloneError as error:
        print(error, file=sys.stderr)
        return 2
    print(*summary(outcomes), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
