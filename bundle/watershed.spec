# PyInstaller's recipe. A folder and not one file, which would unpack itself at every launch and for every worker.
import re
import subprocess
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

from bundle.icon import icon
from bundle.licences import gather

WORK = Path(workpath)
FONTS = "fontpkg_cinzel", "fontpkg_fira_sans", "fontpkg_ibm_plex_mono"
# Students' solvers and mice may import the rest of the standard library, and numpy. readline is under the GPL.
UNWANTED = {
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "ensurepip", "venv", "lib2to3", "distutils", "test"),
    *("antigravity", "this", "pydoc_data", "readline", "curses", "_curses", "_curses_panel", "dbm", "_dbm", "_gdbm", "shelve"),
    *("sqlite3", "_sqlite3", "ssl", "_ssl", "_hashlib", "crypt", "_crypt", "nis"),
    *("setuptools", "pkg_resources", "pytest", "_pytest", "hypothesis", "PIL._avif", "PIL._imagingtk", "PIL._imagingcms"),
    *("numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool"),  # no kernel is parallel
}
STANDARD = [name for name in sys.stdlib_module_names - UNWANTED if not name.startswith("_") and find_spec(name)]
UNUSED_FILES = re.compile(r"fontpkg_.*(Italic|Thin|Light|Black|ExtraBold)|mpl-data.(sample_data|images)")
# Every desktop has these, and its graphics and sound drivers need its own, newer ones.
SYSTEMS_OWN = re.compile(r"libstdc\+\+\.|libgcc_s\.")

found = Analysis(
    [str(ROOT / "bundle" / "start.py")],
    pathex=[str(ROOT)],
    hiddenimports=[
        *collect_submodules("game"),
        *(f"matplotlib.backends.backend_{kind}" for kind in ("agg", "pdf", "svg")),
        *FONTS,
        *STANDARD,
    ],
    datas=[
        (str(ROOT / "assets"), "game/assets"),
        (str(ROOT / "levels"), "game/levels"),
        *(data for font in FONTS for data in collect_data_files(font) + copy_metadata(font)),
    ],
    excludes=list(UNWANTED),
    hooksconfig={"matplotlib": {"backends": "Agg"}},
)
# Only the version, for crash reports: the rest names the folder that it was built in.
record = Path(copy_metadata("watershed-game")[0][0])
datas = [(f"{record.name}/METADATA", str(record / "METADATA"), "DATA")]
datas += [entry for entry in found.datas if not UNUSED_FILES.search(entry[0]) and record.name not in entry[0]]
binaries = [entry for entry in found.binaries if not SYSTEMS_OWN.match(entry[0])]
# That hook gives matplotlib a new folder at each launch, so every first chart would list the system's fonts again.
scripts = [entry for entry in found.scripts if entry[0] != "pyi_rth_mplconfig"]


def stripped(name, source, kind):
    """Not all files: strip can ruin a library whose wheel has been patched, as numpy's has."""
    if kind == "SYMLINK" or not re.search(r"libpython|lib-dynload|libllvmlite|libSDL3|_libtcod|fontTools|kiwisolver|pydantic_core", source):
        return name, source, kind
    subprocess.run(["strip", "-o", WORK / Path(name).name, source], check=True)
    return name, str(WORK / Path(name).name), kind


if sys.platform == "linux":
    binaries = [stripped(*entry) for entry in binaries]

gather([source for _, source, _ in [*found.pure, *binaries, *datas] if source], Path(DISTPATH) / "licences")
picture = str(Path(DISTPATH) / "watershed.png")
icon().save(picture)

program = EXE(
    PYZ(found.pure),
    scripts,
    exclude_binaries=True,
    name="watershed",
    icon=None if sys.platform == "linux" else picture,
    console=sys.platform != "darwin",  # on Windows, only a console program can print a command's output
    hide_console="hide-early" if sys.platform == "win32" else None,  # one that a double click opened
    upx=False,
)
folder = COLLECT(program, binaries, datas, name="watershed", upx=False)
if sys.platform == "darwin":
    BUNDLE(folder, name="Watershed.app", icon=picture, version=version("watershed-game"))
