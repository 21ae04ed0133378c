"""The other commands, and the C API, each on a small and a large input."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial

from .godot import replace_in
from .inputs import (FULL_HD, HOUSE, ROOM, STREET, ball_of, failing_suite, passing_suite,
                     read_scene, write_scene)
from .measure import SCENES, Settings, Word, middle, plumbline, take_turns
from .report import Report
from .workers import Worker

# What the input is, and how to time it once.
Case = tuple[str, Callable[[], float]]
SMALL = "The room"
LARGE = "The street at 1080p"


def command(settings: Settings, *words: Word, expect: int = 0) -> Callable[[], float]:
    return partial(plumbline, settings, *words, expect=[expect])


def render(settings: Settings) -> Iterator[Case]:
    yield SMALL, command(settings, "render", ROOM, "-o", "out.png")
    yield LARGE, command(settings, "render", STREET, *FULL_HD, "-o", "out.png")


def judge(settings: Settings) -> Iterator[Case]:
    yield SMALL, command(settings, "judge", ROOM, "--set", "materials.inside.params.wear=0.5",
                         expect=1)
    yield LARGE, command(settings, "judge", STREET, *FULL_HD, "--set",
                         "buildings.0.params.wear_mid=0.3", "--set",
                         "buildings.0.params.facade_spread=0.1", expect=1)


def probe(settings: Settings) -> Iterator[Case]:
    yield SMALL, command(settings, "probe", ROOM, 240, 135)
    yield LARGE, command(settings, "probe", STREET, 400, 800, *FULL_HD)


def lint(settings: Settings) -> Iterator[Case]:
    yield SMALL, command(settings, "lint", ROOM)
    yield LARGE, command(settings, "lint", STREET, *FULL_HD)


def coverage(settings: Settings) -> Iterator[Case]:
    yield SMALL, command(settings, "coverage", ROOM, expect=1)
    yield "20 varied shots", command(settings, "coverage", passing_suite(settings, 20), expect=1)


def gpu(settings: Settings) -> Iterator[Case]:
    for case in [(SMALL, command(settings, "gpu", ROOM)),
                 ("A house at 1080p", command(settings, "gpu", HOUSE, *FULL_HD))]:
        case[1]()  # fills the driver's cache
        yield case


def sheet(settings: Settings) -> Iterator[Case]:
    yield "The room 4 times", command(settings, "sheet", ROOM, "-o", "sheet.png", "--columns",
                                      "lights.0.energy=1,2,3,4")
    yield "200 varied shots", command(settings, "sheet", passing_suite(settings, 200), "-o",
                                      "sheet.png")


def film(settings: Settings) -> Iterator[Case]:
    for name, path, frames, track in [
            ("12 frames of the room", ROOM, 12, {"lights.0.energy": [[0, 0], [1, 3]]}),
            ("120 frames of a house's day", HOUSE, 120, {"clock": [[0, 5], [5, 23]]})]:
        scene = write_scene(settings.work / f"film-{frames}.scene.json", {
            **read_scene(path), "film": {"frames": frames, "fps": 24, "tracks": track}})
        yield name, command(settings, "film", scene, "-o", f"film-{frames}")


def report_of_failures(settings: Settings) -> Iterator[Case]:
    for shots in (5, 50):
        yield f"{shots} failing shots", command(settings, "test", failing_suite(settings, shots),
                                                "--report", f"report-{shots}", expect=1)


def gltf(settings: Settings) -> Iterator[Case]:
    for name, scene in [("A furnished house", HOUSE),
                        ("A million triangles", ball_of(settings, 1_000_000))]:
        plumbline(settings, "export", scene, "-o", "model.glb")
        megabytes = (settings.work / "model.glb").stat().st_size / 1e6
        yield f"{name}, {megabytes:.1f} MB", command(
            settings, "render", "model.glb", "-o", "out.png", "--size", "16x9", "--set",
            'camera={"position": [0, 1000, 0]}')


def api(settings: Settings, with_new_context: bool) -> Iterator[Case]:
    for name, scene, height in [(SMALL, ROOM, 270), (LARGE, STREET, 1080)]:
        with Worker(settings, scene) as worker:
            worker.ask("load", height)
            yield name, partial(worker.time, "call", int(with_new_context))


def verdict(settings: Settings) -> Iterator[Case]:
    for name, size in [(SMALL, [480, 270]), ("The room at 1080p", [1920, 1080])]:
        folder = settings.work / f"verdict-{size[1]}"
        scene = read_scene(ROOM)
        scene["size"] = size
        scene["materials"]["inside"]["shader"] = "building.gdshader"
        scene["materials"]["inside"]["params"]["patterns"] = "building_patterns"
        write_scene(folder / "room.scene.json", scene)
        for file in ("building.gdshader", "building.gdshaderinc"):
            shutil.copy(SCENES.parents[2] / "ref/building" / file, folder)
        plumbline(settings, "approve", folder)
        replace_in(folder / "building.gdshaderinc", "= 0.42;", "= 0.45;")
        yield name, command(settings, "test", folder, expect=1)


ROWS: dict[str, tuple[str, Callable[[Settings], Iterator[Case]]]] = {
    "render": ("`render`", render),
    "verdict": ("`test`, after an edit of a `.gdshader`", verdict),
    "judge": ("`judge --set`", judge),
    "probe": ("`probe`", probe),
    "lint": ("`lint`", lint),
    "coverage": ("`coverage`", coverage),
    "gpu": ("`gpu`, with llvmpipe's work", gpu),
    "sheet": ("`sheet`", sheet),
    "film": ("`film`", film),
    "report": ("`test --report`", report_of_failures),
    "gltf": ("Loading a `.glb`", gltf),
    "api": ("`plumb_scene_render`, in a new context", partial(api, with_new_context=True)),
    "api-warm": ("`plumb_scene_render`, in a kept one", partial(api, with_new_context=False)),
}


def run_commands(settings: Settings, report: Report) -> None:
    report.table("Other commands", "work", "small input", "time", "large input", "time")
    for row, (title, cases) in ROWS.items():
        if not settings.wants(row, "commands"):
            continue
        with report.attempt(row):
            cells: list[str] = []
            for name, once in cases(settings):
                cells += [name, middle(take_turns(settings, {"": once}, 0.6, least=1)[""])]
                if settings.quick and row not in settings.only:
                    cells += ["", ""]
                    break
            report.row(title, *cells)
