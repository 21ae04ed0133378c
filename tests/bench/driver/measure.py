"""Clocks, samples and the ratios between them."""

import math
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

SCENES = Path(__file__).resolve().parent.parent / "scenes"
Word = str | int | Path


class Failure(Exception):
    """A row could not be measured."""


@dataclass(frozen=True)
class Settings:
    build: Path
    cache: Path  # lasts from run to run
    work: Path  # does not
    only: Sequence[str]
    heights: Sequence[int]
    threads: int
    quick: bool
    cpu: bool

    def wants(self, *names: str) -> bool:
        return not self.only or any(name in self.only for name in names)

    @property
    def program(self) -> Path:
        return self.build / "plumbline"


@dataclass(frozen=True)
class Ratio:
    median: float
    least: float
    most: float

    @staticmethod
    def of(over: Sequence[float], under: Sequence[float]) -> "Ratio":
        """Of each round's own ratio, since the sides take turns and share their noise."""
        each = [a / b for a, b in zip(over, under, strict=True)]
        return Ratio(statistics.median(each), min(each), max(each))

    def __str__(self) -> str:
        return f"**{figure(self.median)}x** ({figure(self.least)} to {figure(self.most)})"


def figure(value: float) -> str:
    """To about three digits."""
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def middle(samples: Iterable[float]) -> str:
    return figure(statistics.median(samples))


def take_turns(settings: Settings, sides: Mapping[str, Callable[[], float]],
               seconds: float, least: int = 3) -> dict[str, list[float]]:
    """Runs each side once a round, for as many rounds as fit in the time."""
    samples: dict[str, list[float]] = {name: [] for name in sides}
    end = time.monotonic() + (seconds / 3 if settings.quick else seconds)
    for count in range(1, 16):
        for name, side in sides.items():
            samples[name].append(side())
        if count >= least and time.monotonic() > end:
            break
    return samples


def repeats_for(milliseconds: float) -> int:
    """How many make a sample long enough to time."""
    return math.ceil(20 / max(milliseconds, 0.1))


def run(settings: Settings, *words: Word, expect: Sequence[int] = (0,),
        environment: Mapping[str, str] | None = None) -> float:
    """Gives the milliseconds from the start of a process to its end."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        with subprocess.Popen([str(word) for word in words], stdin=subprocess.DEVNULL,
                              stdout=output, stderr=output, cwd=settings.work,
                              env={**os.environ, **(environment or {})}) as process:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in expect:
            output.seek(0)
            said = " ".join(output.read().decode(errors="replace").split())[-300:]
            raise Failure(f"status {process.returncode} from {Path(str(words[0])).name}: {said}")
    return 1e3 * (float(usage.ru_utime + usage.ru_stime) if settings.cpu else seconds)


def plumbline(settings: Settings, *words: Word, expect: Sequence[int] = (0,)) -> float:
    return run(settings, settings.program, *words, "--threads", settings.threads, expect=expect)


def time_and_memory(settings: Settings, *words: Word) -> tuple[float, float]:
    """Milliseconds and peak megabytes. A child of ours would inherit our own peak."""
    peak = settings.work / "peak"
    milliseconds = run(settings, "time", "-f", "%M", "-o", peak, *words)
    return milliseconds, int(peak.read_text()) * 1024 / 1e6
