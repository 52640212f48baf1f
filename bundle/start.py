"""Where the frozen program begins: the `watershed` command, or with `python FILE`, a mouse written in Python."""

import ctypes
import multiprocessing
import os
import runpy
import site
import sys
from pathlib import Path


def restore_environment() -> None:
    """The freezer's launcher points the search for libraries at ours, which a mouse or a compiler must not inherit."""
    for name in [name for name in os.environ if name.startswith("_PYI_")]:
        del os.environ[name]  # so that a worker's launcher sets the search up again for itself
    if sys.platform == "win32":
        os.add_dll_directory(vars(sys)["_MEIPASS"])
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if users := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = users


def run_file(arguments: list[str]) -> None:
    while arguments[:1] in (["-u"], ["-I"]):  # it is isolated already, and is about to be all but unbuffered
        del arguments[0]
    if not arguments or not Path(arguments[0]).is_file():
        print(f"watershed: python takes a file to run, not {' '.join(arguments) or 'nothing'}", file=sys.stderr)
        sys.exit(2)
    sys.argv = arguments
    sys.path.insert(0, str(Path(arguments[0]).resolve().parent))
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    try:
        runpy.run_path(arguments[0], run_name="__main__")
    except Exception as error:
        # Begin at the file's own frame, as Python would. The launcher would also add a last line of its own.
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != arguments[0]:
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)


if __name__ == "__main__":
    restore_environment()
    site.setquit()  # people's files call exit()
    multiprocessing.freeze_support()  # before the commands are imported, which no worker needs
    if sys.argv[1:2] == ["python"]:
        run_file(sys.argv[2:])
    else:
        from game.cli import main

        main()
