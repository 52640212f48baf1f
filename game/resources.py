"""Where things live: the shipped assets and levels, and the user's own folders."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout keeps it beside.
_ROOT = PACKAGE if (PACKAGE / "assets").is_dir() else PACKAGE.parent
ASSETS = _ROOT / "assets"
LEVELS = _ROOT / "levels"


@cache
def sprite_sheet() -> dict[str, Any]:
    """The palette and the pixel art, which the window, the charts and the pictures share."""
    sheet = tomllib.loads((ASSETS / "sprites.toml").read_text(encoding="utf-8"))
    for path in sorted(ASSETS.glob("*_sprites.toml")):
        for group, sprites in tomllib.loads(path.read_text(encoding="utf-8")).items():
            sheet[group] = sheet.get(group, {}) | sprites
    return sheet


def font_file(family: str, weight: int = 400) -> Path | None:
    """None without fontpkg, or that font's package: the caller then draws with its own library's font."""
    try:
        import fontpkg
    except ImportError:
        return None
    try:
        return Path(fontpkg.path(family, weight=weight))
    except fontpkg.FontpkgError:
        return None


def user_folder() -> Path:
    """Saves, settings and the user's levels. It may not exist yet."""
    home = os.environ.get("WATERSHED_HOME")
    return Path(home) if home else platformdirs.user_data_path("watershed", appauthor=False)


def cache_folder() -> Path:
    """Compiled kernels; safe to delete."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("watershed", appauthor=False)


def kernels_folder() -> Path:
    return cache_folder() / "kernels"
