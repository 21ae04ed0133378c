"""The Markdown that the benchmark prints, row by row as it is measured."""

from collections.abc import Iterator
from contextlib import contextmanager

from .measure import Failure


class Report:
    def __init__(self) -> None:
        self.failed = False
        self._heading = ""
        self._targets: list[tuple[str, ...]] = []
        self._not_run: list[str] = []

    def table(self, title: str, *columns: str) -> None:
        """Its heading waits for a row."""
        self._heading = f"\n### {title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|\n"

    def row(self, *cells: str) -> None:
        print(f"{self._heading}| {' | '.join(cells)} |", flush=True)
        self._heading = ""

    def target(self, work: str, goal: str, measured: str, met: bool) -> None:
        self._targets.append((work, goal, measured, "met" if met else "**missed**"))

    def not_run(self, reason: str) -> None:
        if reason not in self._not_run:
            self._not_run.append(reason)

    @contextmanager
    def attempt(self, name: str) -> Iterator[None]:
        """A row that fails is named, and fails the run once the others are done."""
        try:
            yield
        except Failure as failure:
            self.failed = True
            self.not_run(f"`{name}` FAILED: {failure}")

    def finish(self) -> None:
        self.table("Targets", "work", "must reach", "measured", "")
        for cells in self._targets:
            self.row(*cells)
        if self._not_run:
            print("\n### Not run\n")
            print("\n".join(f"- {reason}" for reason in self._not_run))
