"""The scenes and suites that the commands are given."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .measure import SCENES, Settings, plumbline

Json = dict[str, Any]
ROOM = SCENES / "room.scene.json"
HOUSE = SCENES / "house.scene.json"
STREET = SCENES / "street.scene.json"
FULL_HD = ("--size", "1920x1080")

# The overrides of each scene's nth shot in a suite.
VARIETIES: dict[str, Callable[[int], Json]] = {
    "room": lambda n: {"materials.inside.params.wear": n / 40,
                       "materials.inside.params.room": n % 4},
    "msaa": lambda n: {"camera.position": [1.9 - n / 12, 1.5, 1.6],
                       "materials.brass.params.roughness": 0.2 + n / 60},
    "house": lambda n: {"buildings.0.seed": n, "clock": 7 + n * 0.375,
                        "buildings.0.state": ["peak", "declining", "decayed", "dead"][n % 4]},
    "arithmetic": lambda n: {"objects.sheet.material.params.zoom": 2 + n / 4},
    # Godot would need further frames for the two that a shader paints.
    "decals": lambda n: {"decals.2": None, "decals.1": None, "decals.0.rotation": [0, 9 * n, 0],
                         "decals.0.size": [8, 2, 8]},
}


def read_scene(path: Path) -> Json:
    return dict(json.loads(path.read_text()))


def write_scene(path: Path, scene: Json) -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(scene))
    return path


def write_suite(folder: Path, shots: int, change: Json | None = None) -> Path:
    for name, variety in VARIETIES.items():
        scene = read_scene(SCENES / f"{name}.scene.json")
        scene["shots"] = {f"{n:02}": {**variety(n), **(change or {})}
                          for n in range(shots // len(VARIETIES))}
        write_scene(folder / f"{name}.scene.json", scene)
    shutil.copy(SCENES / "arithmetic.gdshader", folder)
    return folder


def passing_suite(settings: Settings, shots: int) -> Path:
    folder = settings.work / f"passing-{shots}"
    if not folder.exists():
        plumbline(settings, "approve", write_suite(folder, shots))
    return folder


def failing_suite(settings: Settings, shots: int) -> Path:
    folder = settings.work / f"failing-{shots}"
    plumbline(settings, "approve", write_suite(folder, shots))
    return write_suite(folder, shots, {"environment.exposure": 1.1})


def room_with_lamps(settings: Settings, count: int) -> Path:
    scene = read_scene(ROOM)
    scene["lights"] = [{"type": "omni", "energy": 4 / count, "range": 6,
                        "position": [n * 0.618 % 1 * 4 - 2, 2.2, n / count * 3 - 1.5]}
                       for n in range(count)]
    return write_scene(settings.work / f"lamps-{count}.scene.json", scene)


def ball_of(settings: Settings, triangles: int) -> Path:
    rings = round((triangles / 4) ** 0.5)
    ball = {"shape": "sphere", "rings": rings, "radial_segments": 2 * rings}
    return write_scene(settings.work / f"ball-{triangles}.scene.json", {
        "size": [480, 270], "camera": {"position": [0, 0, 0.9]},
        "lights": [{"type": "directional"}], "objects": [{"mesh": ball}]})
