"""The real Godot, on a display that is already running and with its caches kept."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .measure import Failure, Settings, run

# Stands in for Godot, to keep the project that `plumbline gpu` makes for it.
KEEPER = '#!/bin/sh\ncp -r "$2" "$KEEP_AS" && printf %s "$2" >"$KEEP_AS/origin"\n'


def replace_in(path: Path, old: str, new: str) -> None:
    text = path.read_text()
    if old not in text:
        raise Failure(f"{path.name} no longer holds `{old}`")
    path.write_text(text.replace(old, new))


@dataclass(frozen=True)
class Godot:
    settings: Settings
    command: Sequence[str]
    display: str

    def project_for(self, scenes: Path) -> Path:
        """It draws one frame of each shot, and saves them as 0.png, 1.png..."""
        keeper = self.settings.work / "keep-project"
        keeper.write_text(KEEPER)
        keeper.chmod(0o700)
        project = self.settings.work / f"godot-{scenes.name}"
        run(self.settings, self.settings.program, "gpu", scenes, "--with", "godot", "--godot",
            keeper, expect=[2], environment={"KEEP_AS": str(project)})
        if not project.exists():
            raise Failure("`plumbline gpu` made no project")
        origin = (project / "origin").read_text()
        for job in project.glob("*.json"):
            job.write_text(job.read_text().replace(origin, str(project)))
        replace_in(project / "run.gd", "FRAMES: int = 3", "FRAMES: int = 1")
        replace_in(project / "run.gd", "\tRenderingServer.force_draw(false, -time)\n", "")
        replace_in(project / "project.godot", "cache/enable=false", "cache/enable=true")
        return project

    def draw(self, project: Path) -> float:
        cache = self.settings.cache / "godot"
        cache.mkdir(exist_ok=True)
        return run(self.settings, *self.command, "--audio-driver", "Dummy", "--path", project,
                   "--quit-after", 10000, "--script", "run.gd",
                   environment={"DISPLAY": self.display, "XDG_DATA_HOME": str(cache),
                                "XDG_CACHE_HOME": str(cache),
                                "LP_NUM_THREADS": str(self.settings.threads)})


@contextmanager
def start_godot(settings: Settings, command: Sequence[str]) -> Iterator[Godot]:
    if not shutil.which("Xvfb"):
        raise Failure("Godot needs Xvfb")
    read_end, write_end = os.pipe()
    with subprocess.Popen(["Xvfb", "-displayfd", str(write_end), "-nolisten", "tcp", "-noreset"],
                          pass_fds=[write_end], stderr=subprocess.DEVNULL) as server:
        os.close(write_end)
        try:
            with open(read_end) as answer:
                yield Godot(settings, command, f":{answer.readline().strip()}")
        finally:
            server.terminate()
