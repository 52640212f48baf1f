"""Keeping the window small: what was cached for one screen at one size is let go with that screen or size."""

import ctypes
import gc
import platform
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_caches: list[Any] = []


def screen_cache(entries: int) -> Callable[[Function], Function]:
    """An `lru_cache` that `release` empties. Use it for anything that holds pixels."""

    def decorate(function: Function) -> Function:
        _caches.append(lru_cache(entries)(function))
        return cast(Function, _caches[-1])

    return decorate


def picture_cache(megabytes: float) -> Callable[[Function], Function]:
    """A `screen_cache` that starts afresh when its pictures outgrow a size, as they do while someone zooms."""

    def decorate(paint: Function) -> Function:
        held = 0

        @wraps(paint)
        def counted(*arguments: Any, **options: Any) -> Any:
            nonlocal held
            if held > megabytes * 2**20 or not cached.cache_info().currsize:
                cached.cache_clear()
                held = 0
            image = paint(*arguments, **options)
            held += image.get_pitch() * image.height
            return image

        cached: Any = screen_cache(1024)(counted)
        return cast(Function, cached)

    return decorate


def release() -> None:
    for cached in _caches:
        cached.cache_clear()
    gc.collect()  # a screen and its controls refer to each other
    if _GLIBC:  # it otherwise keeps freed pictures' pages for good
        _GLIBC.malloc_trim(0)
