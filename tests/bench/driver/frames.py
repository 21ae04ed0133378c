"""A frame of each scene, beside llvmpipe."""

import statistics
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from .measure import SCENES, Failure, Ratio, Settings, figure, middle, take_turns
from .report import Report
from .workers import Worker, find_mesas


@dataclass(frozen=True)
class Scene:
    name: str
    has_port: bool = True
    held_out: bool = False

    @property
    def path(self) -> Path:
        return SCENES / ("held-out" if self.held_out else "") / f"{self.name}.scene.json"


ALL = [Scene("room"), Scene("street"), Scene("hotel"), Scene("triangles"), Scene("grazing"),
       Scene("layers"), Scene("msaa"), Scene("decals"),
       Scene("arithmetic", has_port=False), Scene("textures", has_port=False),
       Scene("metals"), Scene("hall"), Scene("store"),
       Scene("hedge", has_port=False), Scene("water", has_port=False),
       Scene("relief", has_port=False),
       Scene("forecourt", held_out=True), Scene("orchard", held_out=True),
       Scene("smoke", has_port=False, held_out=True), Scene("lava", has_port=False, held_out=True)]


@dataclass(frozen=True)
class Result:
    scene: Scene
    height: int
    ratios: Mapping[str, Ratio]

    def __str__(self) -> str:
        return f"`{self.scene.name}` at {self.height}p"


class Peer:
    """One Mesa, which tries each of its tactics and keeps the quickest."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self.tactic = ""
        self._hopeless: set[str] = set()

    def tune(self, height: int) -> None:
        offered = self.worker.ask("load", height)["tactics"]
        names = [name for name in offered if name not in self._hopeless]
        times = {name: self._try(offered[name], len(names) > 1) for name in names}
        self.tactic = min(times, key=times.__getitem__)
        if self.tactic != names[-1]:
            self.worker.ask("use", offered[self.tactic])
        # At a small size geometry counts for more, so a prepass may yet win at the next.
        margin = 2.0 if height < 1080 else 1.15
        self._hopeless |= {name for name in names if times[name] > margin * times[self.tactic]}

    def _try(self, tactic: int, has_rivals: bool) -> float:
        self.worker.ask("use", tactic)
        self.worker.warm_up()
        if not has_rivals:
            return 1
        first = self.worker.frame()
        return first if first > 100 else min(first, self.worker.frame(), self.worker.frame())


def check_picture(name: str, ours: bytes, theirs: bytes) -> None:
    """A race counts only if both drew the same thing."""
    steps = [abs(a - b) for a, b in zip(ours, theirs, strict=True)]
    mean = sum(steps) / len(steps)
    far = sum(step > 8 for step in steps) / len(steps)
    if len(set(ours)) < 16:
        raise Failure("the picture is blank")
    if mean > 1 or far > 0.02:
        raise Failure(f"{name} drew another picture: off by a mean of {mean:.2f} levels, "
                      f"and by over 8 in {far:.1%}")


def race(settings: Settings, report: Report, scene: Scene, height: int,
         ours: Mapping[str, Worker], peers: Mapping[str, Peer]) -> Result:
    ours = {name: worker for name, worker in ours.items() if name != "alone" or height == 1080}
    for worker in ours.values():
        worker.ask("load", height)
        worker.warm_up()
    colors = ours["gdshader"].colors()
    if scene.has_port and ours["port"].colors() != colors:
        raise Failure("the ports and their originals drew different pixels")
    for name, peer in peers.items():
        peer.tune(height)
        peer.worker.time("draw", 1)
        check_picture(name, colors, peer.worker.colors())
    everyone = {**ours, **{name: peer.worker for name, peer in peers.items()}}
    times = take_turns(settings, {name: each.frame for name, each in everyone.items()}, 1.0)
    best = min(peers, key=lambda name: statistics.median(times[name]))
    ratios = {name: Ratio.of(times[best], times[name]) for name in ours if name != "alone"}
    if "alone" in ours:
        together = times["port" if scene.has_port else "gdshader"]
        ratios["threads"] = Ratio.of(times["alone"], together)
    report.row(f"`{scene.name}`{' †' if scene.held_out else ''}", f"{height}p",
               middle(times["port"]) if scene.has_port else "", middle(times["gdshader"]),
               *(middle(times[name]) for name in peers), peers[best].tactic,
               str(ratios.get("port", "")), str(ratios["gdshader"]))
    return Result(scene, height, ratios)


def race_scene(settings: Settings, report: Report, scene: Scene, isa: str,
               mesas: Mapping[str, Mapping[str, str]]) -> list[Result]:
    with ExitStack() as stack:
        keep = stack.enter_context
        ours = {"gdshader": keep(Worker(settings, scene.path, "gdshader"))}
        if scene.has_port:
            ours["port"] = keep(Worker(settings, scene.path))
        if scene.has_port and isa == "avx512":
            ours["avx2"] = keep(Worker(settings, scene.path, isa="avx2"))
        if settings.threads == 2:
            ours["alone"] = keep(Worker(settings, scene.path, threads=1))
        peers = {name: Peer(keep(Worker(settings, scene.path, "gl", environment=environment)))
                 for name, environment in mesas.items()}
        results = [race(settings, report, scene, height, ours, peers)
                   for height in settings.heights]
    return results


def judge(report: Report, results: Sequence[Result], side: str, work: str, *,
          every: float = 0, mean: float) -> None:
    ratios = {str(each): each.ratios[side].median for each in results if side in each.ratios}
    if not ratios:
        return
    worst = min(ratios, key=ratios.__getitem__)
    if every:
        short = sum(ratio < every for ratio in ratios.values())
        report.target(work, f"{every}x on every scene", f"{figure(ratios[worst])}x at worst "
                      f"({worst}); {short} of {len(ratios)} fall short", short == 0)
    overall = statistics.geometric_mean(ratios.values())
    held = [each.ratios[side].median for each in results
            if side in each.ratios and each.scene.held_out]
    aside = f"; held out alone, {figure(statistics.geometric_mean(held))}x" if held else ""
    report.target(work, f"{mean}x geometric mean", f"{figure(overall)}x{aside}", overall >= mean)


def judge_all(report: Report, results: Sequence[Result], isa: str) -> None:
    judge(report, results, "port", "A frame, C ports", every=2, mean=3)
    if isa == "avx2":
        judge(report, results, "port", "The same with AVX2 only, which is this CPU's best",
              mean=1.5)
    elif isa == "avx512":
        judge(report, results, "avx2", "The same with AVX2 only", mean=1.5)
    else:
        report.not_run("AVX2 only: this CPU lacks it.")
    judge(report, results, "gdshader", "A frame, `.gdshader`", every=1, mean=1.5)
    judge(report, results, "threads", "Two threads against one", mean=1.85)


def run_frames(settings: Settings, report: Report, isa: str) -> None:
    is_full = not (settings.only or settings.quick)
    scenes = [scene for scene in ALL
              if (is_full or "held-out" in settings.only if scene.held_out
                  else settings.wants(scene.name, "frames"))]
    mesas = find_mesas(settings, report) if scenes else {}
    results: list[Result] = []
    report.table("Frames", "scene", "size", "C ports", "`.gdshader`", *mesas, "best tactic",
                 "ports' lead", "`.gdshader`'s lead")
    for scene in scenes if mesas else []:
        with report.attempt(scene.name):
            results += race_scene(settings, report, scene, isa, mesas)
    report.table("Two threads against one, at 1080p", "scene", "lead")
    for result in results:
        if "threads" in result.ratios:
            report.row(f"`{result.scene.name}`", str(result.ratios["threads"]))
    judge_all(report, results, isa)
