"""What this process holds. The memory figures need Linux and glibc."""

import ctypes
import re
from pathlib import Path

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
