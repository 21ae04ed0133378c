"""The processes that draw frames: Plumbline, and llvmpipe from each Mesa."""

import json
import os
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from .measure import SCENES, Failure, Settings, repeats_for
from .report import Report


class Worker(AbstractContextManager["Worker"]):
    """See worker.c."""

    def __init__(self, settings: Settings, scene: Path, mode: str = "port", *, threads: int = 0,
                 isa: str = "best", sets: Sequence[str] = (),
                 environment: Mapping[str, str] | None = None) -> None:
        self._clock = "cpu" if settings.cpu else "wall"
        self._repeats = 1
        self._process = subprocess.Popen(
            [str(settings.build / "tests/plumbline_bench"), str(scene),
             str(threads or settings.threads), isa, mode, *sets],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
            env={**os.environ, **(environment or {})})

    def __exit__(self, *_: object) -> None:
        with suppress(BrokenPipeError):
            self._process.communicate()

    def ask(self, request: str, number: int = 0) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            print(request, number, file=self._process.stdin, flush=True)
            return json.loads(self._process.stdout.readline())
        except (BrokenPipeError, json.JSONDecodeError):
            raise Failure(f"the worker ended at `{request}`, and says why on stderr") from None

    def time(self, request: str, number: int = 0) -> float:
        return float(self.ask(request, number)[self._clock])

    def warm_up(self) -> float:
        milliseconds = self.time("draw", 1)
        self._repeats = 1 if milliseconds > 200 else repeats_for(self.time("draw", 1))
        return milliseconds

    def frame(self) -> float:
        return self.time("draw", self._repeats) / self._repeats

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    def colors(self) -> bytes:
        return bytes.fromhex(self.ask("sample")["colors"])


def fetch(report: Report, peer: str, advice: str) -> list[str]:
    """The lines that the script of this name prints, or none if the peer cannot be had."""
    done = subprocess.run([SCENES.parent / "fetch", peer], stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        report.not_run(f"Could not fetch {advice}.")
        return []
    return done.stdout.splitlines()


def find_mesas(settings: Settings, report: Report) -> dict[str, Mapping[str, str]]:
    """The environment that chooses each, by its name."""
    choices: dict[str, dict[str, str]] = {"the system's Mesa": {}}
    for prefix in fetch(report, "mesa", "Mesa 26. Install micromamba, or set `MESA_PREFIX`"):
        choices["Mesa 26"] = {
            "LD_LIBRARY_PATH": f"{prefix}/lib",
            "__EGL_VENDOR_LIBRARY_FILENAMES": f"{prefix}/share/glvnd/egl_vendor.d/50_mesa.json"}
    found: dict[str, Mapping[str, str]] = {}
    for index, (label, choice) in enumerate(choices.items()):
        # With no threads of its own, llvmpipe draws on the caller's.
        environment = {**choice, "LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe",
                       "LP_NUM_THREADS": str(settings.threads if settings.threads > 1 else 0),
                       "MESA_SHADER_CACHE_DIR": str(settings.cache / f"shaders-{index}")}
        with report.attempt(label), Worker(settings, SCENES / "room.scene.json", "gl",
                                           environment=environment) as worker:
            found["Mesa " + worker.ask("describe")["version"].split("Mesa ")[-1]] = environment
    return found
