"""Runs a page's commands and draws its scenes, in order, in one folder."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .pages import Block, Page

SHELLS = ("sh", "console")
OTHER_LANGUAGES = ("json", "text", "c", "cmake", "diff", "glsl", "gdscript")


class Fault(Exception):
    pass


@dataclass
class Command:
    line: str
    shown: str | None = None  # its output; an `sh` block shows none


def commands_of(block: Block) -> list[Command]:
    lines = block.text.replace("\\\n", "").splitlines()
    if block.language == "sh":
        return [Command(line) for line in lines if line.strip()]
    before, *parts = re.split(r"^\$ ", "\n".join(lines), flags=re.MULTILINE)
    if before or not parts:
        raise Fault('a console block starts with "$ "')
    return [Command(line, shown) for line, _, shown in (part.partition("\n") for part in parts)]


def is_shown(output: str, shown: str) -> bool:
    """All of the output must be there, but that "..." stands for any text. Spacing is free."""
    pieces = (re.escape(" ".join(piece.split())) for piece in shown.split("..."))
    return re.fullmatch(".*?".join(pieces), " ".join(output.split())) is not None


def run(command: Command, folder: Path, status: int = 0) -> None:
    done = subprocess.run(["bash", "-o", "pipefail", "-c", command.line], cwd=folder, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, check=False)
    if done.returncode != status:
        raise Fault(f"{command.line}\nended with {done.returncode}, not {status}:\n{done.stdout}")
    if command.shown is not None and not is_shown(done.stdout, command.shown):
        raise Fault(f"{command.line}\nprints what the page does not show:\n{done.stdout}")


def run_commands(block: Block, folder: Path) -> None:
    commands = commands_of(block)
    statuses = " ".join(block.marked("status")).split() or ["0"] * len(commands)
    if len(statuses) != len(commands):
        raise Fault(f"{len(statuses)} statuses for {len(commands)} commands")
    for command, status in zip(commands, statuses):
        run(command, folder, int(status))


def draw_json(block: Block, folder: Path) -> None:
    """A block of members without their braces is a part of a scene."""
    try:
        scene = json.loads(block.text if block.text.startswith("{") else f"{{{block.text}}}")
    except json.JSONDecodeError as error:
        raise Fault(f"this is not JSON: {error}") from error
    name = (block.marked("file") or ["example.scene.json"])[0]
    for whole in block.marked("part of"):
        scene = json.loads((folder / whole).read_text(encoding="utf-8")) | scene
        name = str(Path(whole).with_name(name))
    (folder / name).write_text(json.dumps(scene), encoding="utf-8")
    run(Command(f"plumbline render {name} --size 32x18 -o example.png"), folder)


def check_other_test(mark: str, top: Path) -> None:
    name, _, words = mark.partition(" ")
    if not (words and (top / name).is_file() and words in (top / name).read_text(encoding="utf-8")):
        raise Fault(f'there is no test "{words}" in {name}')


def check_block(block: Block, top: Path, folder: Path) -> None:
    if block.language not in SHELLS + OTHER_LANGUAGES:
        raise Fault(f"name the block's language: {', '.join(SHELLS + OTHER_LANGUAGES)}")
    if block.language not in SHELLS and re.search(r"^(\$|plumbline|\./dev) ", block.text, re.M):
        raise Fault("commands go in an sh or console block")
    for mark in block.marked("tested by"):
        check_other_test(mark, top)
    if block.marked("tested by"):
        return
    for line in block.marked("first"):
        run(Command(line), folder)
    for name in block.marked("file"):
        (folder / name).write_text(block.text, encoding="utf-8")
    if block.language in SHELLS:
        run_commands(block, folder)
    elif block.language == "json":
        draw_json(block, folder)


def check_examples(page: Page, top: Path, folder: Path, slow: bool) -> Iterator[str]:
    for block in page.blocks:
        try:
            if slow or not block.marked("slow"):
                check_block(block, top, folder)
        except Fault as fault:
            yield f"{block.place}: {fault}"
