"""What this process holds. The memory figures need Linux and glibc."""

import ctypes
import re
import sys
from pathlib import Path

from numba.extending import is_jitted

from game.ui.preparation import prepare
from tests.ui.driver import TITLE_ITEMS

_MALLINFO = "arena ordblks smblks hblks mapped usmblks fsmblks in_use fordblks keepcost"


class _Heap(ctypes.Structure):
    _fields_ = tuple((name, ctypes.c_size_t) for name in _MALLINFO.split())


def _status(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) >> 10


def resident_megabytes():
    return _status("VmRSS")


def peak_megabytes():
    return _status("VmHWM")


def heap_megabytes():
    """What malloc has handed out, to libraries too. Unlike the resident size, it shows a small leak exactly."""
    ask = ctypes.CDLL(None).mallinfo2
    ask.restype = _Heap
    heap = ask()
    return (heap.in_use + heap.mapped) / 2**20


def prepare_every_screen():
    for module in {item.kernels for item in TITLE_ITEMS} - {None}:
        prepare(module).wait()


def loaded_kernels():
    modules = [module for name, module in sys.modules.copy().items() if name.startswith("game.")]
    kernels = [value for module in modules for value in vars(module).values() if is_jitted(value)]
    return {(kernel.__name__, signature) for kernel in kernels for signature in kernel.signatures}
