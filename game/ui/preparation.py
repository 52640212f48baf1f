"""Going, with its last callers."""

BATTLE_KERNELS = ""
