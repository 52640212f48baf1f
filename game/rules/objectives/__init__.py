"""The rules that `assets/objectives.toml` can give an objective. Importing this package makes every one known."""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
