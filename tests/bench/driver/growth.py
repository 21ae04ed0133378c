"""Peak memory, and how it and time grow with the job."""

import statistics
from collections.abc import Iterator, Sequence

from .inputs import FULL_HD, ROOM, ball_of, passing_suite, room_with_lamps
from .measure import SCENES, Settings, Word, figure, time_and_memory
from .report import Report
from .workers import Worker

ROWS = ["memory", "city", "growth"]
MOST_GROWTH = 11  # ten, and a tenth more for noise


def cost(settings: Settings, words: Sequence[Word], runs: int = 3) -> tuple[float, float]:
    each = [time_and_memory(settings, settings.program, *words, "--threads", settings.threads)
            for _ in range(1 if settings.quick else runs)]
    return statistics.median(time for time, _ in each), max(peak for _, peak in each)


def render(*words: Word) -> list[Word]:
    return ["render", *words, "-o", "out.png"]


def pairs(settings: Settings) -> Iterator[tuple[str, str, list[Word], list[Word]]]:
    yield ("Triangles", "300,000 to 3 million", render(ball_of(settings, 300_000)),
           render(ball_of(settings, 3_000_000)))
    yield ("Pixels", "1214x683 to 3840x2160", render(ROOM, "--size", "1214x683"),
           render(ROOM, "--size", "3840x2160"))
    yield ("Lights", "8 to 80, at 1080p", render(room_with_lamps(settings, 8), *FULL_HD),
           render(room_with_lamps(settings, 80), *FULL_HD))
    yield ("Shots", "20 to 200", ["test", passing_suite(settings, 20)],
           ["test", passing_suite(settings, 200)])


def measure_growth(settings: Settings, report: Report) -> None:
    report.table("Ten times the job", "of", "from and to", "time", "megabytes")
    growths: dict[str, float] = {}
    for name, span, usual, tenfold in pairs(settings):
        cells = []
        for what, before, after in zip(("time", "memory"), cost(settings, usual),
                                       cost(settings, tenfold, runs=2)):
            growths[f"{what}, with {name.lower()}"] = after / before
            cells.append(f"{figure(before)} to {figure(after)} ({after / before:.1f}x)")
        report.row(name, span, *cells)
    worst = max(growths, key=growths.__getitem__)
    report.target("Ten times the job", f"Linear: at most {MOST_GROWTH}x",
                  f"{growths[worst]:.1f}x at worst ({worst})", growths[worst] <= MOST_GROWTH)


def hold_memory(report: Report, work: str, measured: tuple[float, float], megabytes: int) -> None:
    time, peak = measured
    report.row(work, figure(time), figure(peak))
    report.target(work, f"Under {megabytes:,} MB", f"{figure(peak)} MB", peak < megabytes)


def measure_city(settings: Settings, report: Report) -> None:
    work = "18,000 floor plans"
    with Worker(settings, ROOM) as worker:
        time = statistics.median(worker.time("plan", 18000) for _ in range(3))
        report.target(work, "Under 1 s", f"{figure(time)} ms", time < 1000)
        hold_memory(report, work, (time, worker.peak_megabytes()), 100)
    for place in ("street", "room"):
        hold_memory(report, f"That city at 1080p, from a {place}",
                    cost(settings, render(SCENES / f"city-{place}.scene.json")), 1000)


def run_growth(settings: Settings, report: Report) -> None:
    report.table("Peak memory", "work", "time", "megabytes")
    if settings.wants("memory"):
        with report.attempt("memory"):
            hold_memory(report, "The room at 1080p", cost(settings, render(ROOM, *FULL_HD)), 100)
    if settings.wants("city"):
        with report.attempt("city"):
            measure_city(settings, report)
    if settings.wants("growth") and (settings.only or not settings.quick):
        with report.attempt("growth"):
            measure_growth(settings, report)
