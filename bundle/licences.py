"""The licences of whatever went into the bundle, found from the files that were taken."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE = re.compile(r"licen[cs]e|copying|notice|^LGPL", re.IGNORECASE)


def gather(sources: Iterable[str], folder: Path) -> None:
    """Fails if a package that was taken states no licence."""
    taken = {Path(source).resolve() for source in sources}
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(Path(__file__).parent / "notices", folder)
    for package in distributions():
        files = {Path(str(file.locate())).resolve() for file in package.files or ()}
        if files & taken or package.name == "pyinstaller":  # whose launcher is the program
            _copy_licences(package, folder / f"{package.name}-{package.version}")
    homes = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    shutil.copy(next(file for home in homes for file in home.glob("LICENSE*.txt")), folder / "Python.txt")
    if shutil.which("dpkg"):
        for name in _debian_packages(file for file in taken if file.is_relative_to("/usr/lib")):
            shutil.copy(f"/usr/share/doc/{name}/copyright", folder / f"{name}.txt")


def _copy_licences(package: Distribution, folder: Path) -> None:
    texts = [file for file in package.files or () if _LICENCE.search(file.name) and file.suffix not in (".py", ".pyc")]
    if not texts:
        if "License-Expression" not in package.metadata:
            raise SystemExit(f"{package.name} states no licence, so it cannot be bundled")
        texts = [file for file in package.files or () if file.name == "METADATA"]  # which names it, and the author
    folder.mkdir(exist_ok=True)
    for file in texts:  # flat, since Windows limits a path's length
        (folder / "-".join(file.parts[1:][-3:]).removeprefix("licenses-")).write_bytes(file.read_binary())


def _debian_packages(libraries: Iterable[Path]) -> set[str]:
    """A pattern, since dpkg may know a file under /lib or under /usr/lib."""
    patterns = [f"*/{file.parent.name}/{file.name}" for file in libraries if ".so" in file.name]
    owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    return {line.partition(":")[0] for line in owners.splitlines()}
