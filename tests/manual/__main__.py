"""Tests the manual against the program. docs/developing.md says how a page marks its blocks."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .examples import check_examples
from .faults import check_planted_faults
from .links import check_links
from .names import check_nothing_is_invented, check_nothing_is_missing, read_commands
from .pages import Page, read_manual

TOP = Path(__file__).resolve().parents[2]


def check_text(pages: list[Page]) -> Iterator[str]:
    commands = read_commands()
    for page in pages:
        yield from page.faults
    yield from check_links(pages)
    yield from check_nothing_is_missing(pages, commands, TOP / "schema/scene.schema.json")
    yield from check_nothing_is_invented(pages, commands)
    yield from check_planted_faults(commands)


def check_pages(pages: list[Page], build: Path, slow: bool) -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="plumbline-manual-") as folder:
        subprocess.run([TOP / "tests/manual/prepare", build], cwd=folder, check=True)
        for page in pages:
            if page.blocks:
                subprocess.run("git reset -q --hard start && git clean -qfdx", shell=True,
                               cwd=folder, check=True)
                yield from check_examples(page, TOP, Path(folder), slow)


def set_environment(build: Path) -> None:
    """The user's settings of Git, or a hook that runs this, must not reach the scratch folder."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        del os.environ[name]
    os.environ.update(PATH=f"{build}{os.pathsep}{os.environ['PATH']}",
                      GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_SYSTEM=os.devnull)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m manual", description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds the program")
    parser.add_argument("--slow", action="store_true", help="run the pages that have slow blocks")
    parser.add_argument("--page", help="run the blocks of this page alone, as in scenes.md")
    given = parser.parse_args()
    build = given.build.resolve()
    set_environment(build)
    pages = read_manual(TOP)
    chosen = [page for page in pages if given.page in (None, page.path.name)
              and (not given.slow or any(block.marked("slow") for block in page.blocks))]
    faults = [*check_text(pages), *check_pages(chosen, build, given.slow)]
    print(*faults, f"{len(faults)} faults; the blocks of {len(chosen)} pages were run", sep="\n")
    return 1 if faults or not chosen else 0


sys.exit(main())
