"""The build backend: maturin's wheel, with the programs `narabe` and `pbrain-narabe` added.

maturin packs a module or programs, and not both. They go in as the native programs that they are,
so they start no Python, and a cluster's nodes can be sent one as a single file.

The setting `programs=FOLDER` takes programs that are already built, with their `NOTICES.txt`.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

PROGRAMS = ("narabe", "pbrain-narabe")

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
# A Rust that maturin fetched for itself would not be there for the programs.
os.environ["MATURIN_NO_INSTALL_RUST"] = "1"


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    name = maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    return add_programs(Path(wheel_directory, name), config_settings or {})


def build_editable(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    name = maturin.build_editable(wheel_directory, config_settings, metadata_directory)
    return add_programs(Path(wheel_directory, name), config_settings or {})


def build_programs() -> Path:
    """Builds the programs, and gives their folder."""
    build = ["cargo", "build", "--release", "--package", "narabe", "--bins"]
    output = subprocess.check_output([*build, "--message-format=json-render-diagnostics"])
    built = (json.loads(line).get("executable") for line in output.splitlines())
    return Path(next(filter(None, built))).parent


def add_programs(wheel: Path, settings: Mapping[str, Any]) -> str:
    """Replaces the wheel with one that has the programs too, and gives that one's name."""
    folder = Path(settings.get("programs") or build_programs())
    suffix = ".exe" if wheel.stem.rpartition("-")[2].startswith("win") else ""
    wheel_tool = [sys.executable, "-m", "wheel"]
    with tempfile.TemporaryDirectory() as unpacked, tempfile.TemporaryDirectory() as packed:
        subprocess.check_call([*wheel_tool, "unpack", "--dest", unpacked, str(wheel)])
        [root] = Path(unpacked).iterdir()
        scripts = root / f"{root.name}.data" / "scripts"
        scripts.mkdir(parents=True)
        for program in PROGRAMS:
            shutil.copy(folder / (program + suffix), scripts)
        if (notices := folder / "NOTICES.txt").exists():
            shutil.copy(notices, root / f"{root.name}.dist-info" / "licenses")
        subprocess.check_call([*wheel_tool, "pack", "--dest-dir", packed, str(root)])
        [whole] = Path(packed).iterdir()
        wheel.unlink()
        shutil.copy(whole, wheel.parent)
        return whole.name
