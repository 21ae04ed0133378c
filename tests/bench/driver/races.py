"""Whole commands, beside Godot and odiff."""

import json
import shutil
import statistics
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .godot import Godot, start_godot
from .inputs import FULL_HD, ROOM, VARIETIES, passing_suite, write_suite
from .measure import Failure, Ratio, Settings, figure, middle, plumbline, run, take_turns
from .report import Report
from .workers import fetch

ROWS = ["shot", "suite", "diff", "flip"]
SUITE_SHOTS = 200


def print_race(report: Report, work: str, peer: str, times: Mapping[str, Sequence[float]],
               goal: int) -> None:
    ratio = Ratio.of(times["theirs"], times["ours"])
    report.row(work, middle(times["ours"]), peer, middle(times["theirs"]), str(ratio))
    report.target(work, f"{goal}x", f"{figure(ratio.median)}x", ratio.median >= goal)


def check_picture(settings: Settings, ours: Path, theirs: Path) -> None:
    plumbline(settings, "diff", ours, theirs, "--tolerance", 8, "--max-pixels", "2%")


def name_of(project: Path) -> str:
    results = json.loads((project / "results.json").read_text())
    if faults := [shot for shot in results["shots"] if shot]:
        raise Failure(f"Godot reports {faults[0]}")
    return f"Godot {results['version'].split('-')[0]} on {results['adapter'].split()[0]}"


def race_shot(settings: Settings, report: Report, godot: Godot) -> None:
    project = godot.project_for(ROOM)
    godot.draw(project)
    times = take_turns(settings, {
        "ours": lambda: plumbline(settings, "render", ROOM, "-o", "shot.png"),
        "theirs": lambda: godot.draw(project)}, 8)
    peer = name_of(project)
    check_picture(settings, settings.work / "shot.png", project / "0.png")
    print_race(report, "One shot, process start to PNG", peer, times, 30)


def odiff_all(settings: Settings, odiff: str, project: Path) -> float:
    """Each picture has a copy of itself for a golden."""
    pictures = [project / f"{n}.png" for n in range(SUITE_SHOTS)]
    pairs = [(path, shutil.copy(path, path.with_suffix(".golden.png"))) for path in pictures]
    start = time.perf_counter()
    with ThreadPoolExecutor(settings.threads) as pool:
        total = sum(pool.map(lambda pair: run(settings, odiff, *pair), pairs))
    return total if settings.cpu else 1e3 * (time.perf_counter() - start)


def race_suite(settings: Settings, report: Report, godot: Godot, odiff: str) -> None:
    suite = passing_suite(settings, SUITE_SHOTS)
    project = godot.project_for(suite)
    # Only the first run on a machine has all the shaders to compile.
    warmed = settings.cache / "godot/suite-is-warm"
    godot.draw(godot.project_for(write_suite(settings.work / "few", len(VARIETIES)))
               if warmed.exists() else project)
    warmed.touch()
    ours = [plumbline(settings, "test", suite)]
    theirs = godot.draw(project)
    peer = name_of(project)
    theirs += odiff_all(settings, odiff, project)
    ours += [plumbline(settings, "test", suite) for _ in range(2)]
    for n, golden in list(enumerate(sorted(suite.glob("*.golden.png"))))[::10]:
        check_picture(settings, golden, project / f"{n}.png")
    print_race(report, f"A suite of {SUITE_SHOTS} shots, to the verdict", f"{peer}, and odiff",
               {"ours": ours, "theirs": [theirs] * len(ours)}, 30)


def two_pictures(settings: Settings) -> tuple[str, str]:
    """They differ nearly everywhere."""
    plumbline(settings, "render", ROOM, *FULL_HD, "-o", "a.png")
    plumbline(settings, "render", ROOM, *FULL_HD, "-o", "b.png", "--set", "lights.3.energy=2")
    return "a.png", "b.png"


def race_diff(settings: Settings, report: Report, odiff: str) -> None:
    pair = two_pictures(settings)
    times = take_turns(settings, {
        "ours": lambda: plumbline(settings, "diff", *pair, expect=[1]),
        "theirs": lambda: run(settings, odiff, *pair, expect=[22])}, 2)
    print_race(report, "`diff`, two 1080p PNGs", "odiff 4.5.0", times, 1)


def time_flip(settings: Settings, report: Report) -> None:
    pair = two_pictures(settings)
    times = take_turns(settings, {
        "ours": lambda: plumbline(settings, "diff", *pair, "--flip", expect=[1])}, 2)["ours"]
    report.row("`diff --flip`, 1080p", middle(times), "", "", "")
    report.target("`diff --flip`, 1080p", "160 ms", f"{middle(times)} ms",
                  statistics.median(times) <= 160)


def run_races(settings: Settings, report: Report) -> None:
    rows = [row for row in ROWS if settings.wants(row, "races")]
    if settings.quick and "suite" in rows and "suite" not in settings.only:
        rows.remove("suite")
    odiff = fetch(report, "odiff", "odiff with npm") if {"suite", "diff"} & set(rows) else []
    command = fetch(report, "godot", "Godot. Set `GODOT`") if {"shot", "suite"} & set(rows) else []
    report.table("Commands beside their peers", "work", "Plumbline", "peer", "its time", "lead")
    if command and "shot" in rows:
        with report.attempt("shot"), start_godot(settings, command) as godot:
            race_shot(settings, report, godot)
    if command and odiff and "suite" in rows:
        with report.attempt("suite"), start_godot(settings, command) as godot:
            race_suite(settings, report, godot, odiff[0])
    if odiff and "diff" in rows:
        with report.attempt("diff"):
            race_diff(settings, report, odiff[0])
    if "flip" in rows:
        with report.attempt("flip"):
            time_flip(settings, report)
