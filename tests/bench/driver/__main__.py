"""Runs Plumbline beside its peers, and prints Markdown. See docs/performance.md."""

import argparse
import os
import re
import sys
import tempfile
import time
from pathlib import Path

from . import commands, frames, growth, races
from .measure import SCENES, Settings
from .report import Report
from .workers import Worker

ROWS = ["frames", *(scene.name for scene in frames.ALL if not scene.held_out), "held-out",
        "races", *races.ROWS, "commands", *commands.ROWS, *growth.ROWS]


def read_settings(work: Path) -> Settings:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--only", nargs="+", action="extend", default=[], choices=ROWS,
                        metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--height", nargs="+", action="extend", type=int, metavar="PIXELS",
                        help="of the frames, which are 16:9 (270 1080 2160)")
    parser.add_argument("--threads", type=int, default=2, choices=range(1, 257), metavar="N",
                        help="for every side (2)")
    parser.add_argument("--quick", action="store_true",
                        help="1080p alone, fewer rounds, small inputs, and no held-out scenes")
    parser.add_argument("--cpu", action="store_true",
                        help="CPU time on one thread, for a machine that is busy")
    given = parser.parse_args()
    heights = sorted(given.height or ([1080] if given.quick else [270, 1080, 2160]))
    return Settings(Path("build").resolve(), Path(os.environ["BENCH_CACHE"]), work, given.only,
                    heights, 1 if given.cpu else given.threads, given.quick, given.cpu)


def processor() -> str:
    name = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return name[1] if name else os.uname().machine


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="plumbline-bench-") as work:
        settings = read_settings(Path(work))
        settings.cache.mkdir(parents=True, exist_ok=True)
        start = time.monotonic()
        with Worker(settings, SCENES / "room.scene.json") as worker:
            isa = worker.ask("describe")["isa"]
        print(f"{processor()} ({isa}); threads: {settings.threads}; load at the start: "
              f"{os.getloadavg()[0]:.1f}. Times are medians, in milliseconds of "
              f"{'CPU time' if settings.cpu else 'the wall clock'}.")
        report = Report()
        frames.run_frames(settings, report, isa)
        races.run_races(settings, report)
        commands.run_commands(settings, report)
        growth.run_growth(settings, report)
        report.finish()
        print(f"\nThe run took {time.monotonic() - start:.0f} s.")
        return 2 if report.failed else 0


sys.exit(main())
