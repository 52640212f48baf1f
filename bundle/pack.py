"""`python -m bundle.pack FROZEN DIST`: lay out what the freezer made as the user will see it, and archive it."""

import platform
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
NAME = f"watershed-{version('watershed-game')}-{SYSTEM}-{platform.machine().lower()}"
_HERE = Path(__file__).parent


def pack(frozen: Path, dist: Path) -> Path:
    folder = frozen / NAME
    shutil.rmtree(folder, ignore_errors=True)
    if SYSTEM == "macos":
        folder.mkdir()
        (frozen / "Watershed.app").rename(folder / "Watershed.app")
        (folder / "watershed").symlink_to("Watershed.app/Contents/MacOS/watershed")
    else:
        (frozen / "watershed").rename(folder)
    if SYSTEM == "linux":  # where a program cannot hold its own icon
        shutil.copy(frozen / "watershed.png", folder)
    shutil.copytree(frozen / "licences", folder / "licences")
    shutil.copy(_HERE.parent / "LICENSE", folder / "LICENSE.txt")
    shutil.copy(_HERE / "README.txt", folder)
    for stale in dist.glob(f"{NAME}.*"):
        stale.unlink()
    kind = "zip" if SYSTEM == "windows" else "xztar"  # a quarter smaller than with gzip
    return Path(shutil.make_archive(str(dist.absolute() / NAME), kind, frozen, NAME))


if __name__ == "__main__":
    archive = pack(*map(Path, sys.argv[1:]))
    print(f"{archive.name}: {archive.stat().st_size / 1e6:.1f} MB")
