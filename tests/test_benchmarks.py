"""The benchmarks are too slow to run here, but a rename must not break them unseen."""

import ast
import importlib
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "benchmarks").glob("*.py")), ids=lambda path: path.stem
)
def test_what_it_imports_from_the_game_exists(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("game"):
            names = [alias.name for alias in node.names]
            module = importlib.__import__(node.module, fromlist=names)
            assert [name for name in names if not hasattr(module, name)] == [], node.module
