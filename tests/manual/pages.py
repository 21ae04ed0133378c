"""Splits a Markdown page into its prose and its fenced blocks, with the marks before each."""

import re
from dataclasses import dataclass, field
from pathlib import Path

MARK = re.compile(r"<!-- (tested by|first|status|file|part of|slow):? ?(.*?) ?-->")


@dataclass
class Block:
    place: str
    language: str
    marks: list[tuple[str, str]]
    lines: list[str] = field(default_factory=list)

    def marked(self, name: str) -> list[str]:
        return [value for key, value in self.marks if key == name]

    @property
    def text(self) -> str:
        return "".join(line + "\n" for line in self.lines)


@dataclass
class Page:
    path: Path
    prose: list[tuple[str, str]] = field(default_factory=list)  # places and lines
    blocks: list[Block] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def read_page(path: Path) -> Page:
    page = Page(path)
    marks: list[tuple[str, str]] = []
    block: Block | None = None
    previous = ""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        place = f"{path}:{number}"
        if block and line.strip() == "```":
            block = None
        elif block:
            block.lines.append(line)
        elif line.lstrip().startswith("```"):
            block, marks = Block(place, line.strip("` "), marks), []
            page.blocks.append(block)
        elif mark := MARK.fullmatch(line):
            marks.append((mark[1], mark[2]))
        else:
            if marks:
                page.faults.append(f"{place}: a mark must stand right before a block")
            if line.startswith(("    ", "\t", "~~~")) and not previous:
                page.faults.append(f"{place}: put this code between backticks, to have it tested")
            marks = []
            page.prose.append((place, line))
        previous = line
    if block:
        page.faults.append(f"{block.place}: this block is never closed")
    return page


def read_manual(top: Path) -> list[Page]:
    return [read_page(path) for path in [*sorted(top.glob("*.md")), *sorted(top.glob("docs/*.md"))]]
