"""The manual names every command, option and scene key, and no command or option that is gone."""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .pages import Page

Commands = dict[str, set[str]]


def read_commands() -> Commands:
    """Each command's name, of one word or two, with its options."""
    def help_of(name: str) -> str:
        return subprocess.check_output(["plumbline", *name.split(), "--help"], text=True)
    names = re.findall(r"^  ([a-z]+(?: [a-z]+)?)", help_of(""), re.MULTILINE)
    return {name: set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", help_of(name), re.MULTILINE))
            for name in names}


def keys_in(schema: object) -> set[str]:
    if isinstance(schema, dict):
        return set(schema.get("properties", {})).union(*map(keys_in, schema.values()))
    return set().union(*map(keys_in, schema)) if isinstance(schema, list) else set()


def check_nothing_is_missing(pages: list[Page], commands: Commands, schema: Path) -> Iterator[str]:
    code = " ".join(span for page in pages for _, line in page.prose
                    for span in re.findall(r"`([^`]*)`", line))
    words = set(re.findall(r"[\w$-]+", code))
    index = next(page.path for page in pages if page.path.name == "commands.md")
    for name, options in commands.items():
        if f"| [`{name}" not in index.read_text(encoding="utf-8"):
            yield f"{index}: its table lacks the command {name}"
        for option in sorted(options - words):
            yield f"no page describes {name} {option}"
    for key in sorted(keys_in(json.loads(schema.read_text(encoding="utf-8"))) - words):
        yield f"no page describes the scene key {key}"


def command_lines(page: Page) -> Iterator[tuple[str, str]]:
    """Those in the prose, and in the blocks that are not run."""
    for place, line in page.prose:
        for words in re.findall(r"`plumbline ([a-z][^`]*)", line):
            yield place, words
    for block in page.blocks:
        if block.marked("tested by"):
            for words in re.findall(r"^(?:\$ )?plumbline ([^#\n]*)",
                                    block.text.replace("\\\n", ""), re.MULTILINE):
                yield block.place, words


def check_nothing_is_invented(pages: list[Page], commands: Commands) -> Iterator[str]:
    for page in pages:
        for place, words in command_lines(page):
            name = next((name for name in commands if f"{words} ".startswith(f"{name} ")), None)
            if not name:
                yield f"{place}: plumbline {words} is no command"
                continue
            for option in sorted(set(re.findall(r" (--[\w-]+)", words)) - commands[name]):
                yield f"{place}: {name} has no option {option}"
