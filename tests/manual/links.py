"""Every relative link, anchor and picture must lead somewhere, and the README to every page."""

import re
from collections.abc import Iterator
from pathlib import Path

from .pages import Page


def anchors_of(page: Page) -> set[str]:
    """As GitHub makes them."""
    anchors: set[str] = set()
    for _, line in page.prose:
        if heading := re.fullmatch(r"#+ (.*)", line):
            first = anchor = re.sub(r"[^\w\- ]", "", heading[1].lower()).replace(" ", "-")
            repeats = 0
            while anchor in anchors:
                repeats += 1
                anchor = f"{first}-{repeats}"
            anchors.add(anchor)
    return anchors


def links_of(page: Page) -> Iterator[tuple[str, Path, str]]:
    for place, line in page.prose:
        for target in re.findall(r"\]\(([^)]*)\)", re.sub(r"`[^`]*`", "", line)):
            name, _, anchor = target.partition("#")
            if ":" not in name:
                yield place, (page.path.parent / name if name else page.path).resolve(), anchor


def check_links(pages: list[Page]) -> Iterator[str]:
    anchors = {page.path.resolve(): anchors_of(page) for page in pages}
    for page in pages:
        for place, path, anchor in links_of(page):
            if not path.exists():
                yield f"{place}: there is no {path.name}"
            elif anchor and anchor not in anchors.get(path, ()):
                yield f"{place}: {path.name} has no heading #{anchor}"
    readme = next(page for page in pages if page.path.name == "README.md")
    listed = {readme.path.resolve(), *(path for _, path, _ in links_of(readme))}
    for path in sorted(anchors.keys() - listed):
        yield f"{readme.path}: no link leads to {path.name}"
