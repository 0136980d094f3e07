"""The app's subjects, one folder each. A subject joins in by having a module of a known name."""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType


@cache
def subject_modules(name: str) -> list[ModuleType]:
    """Every subject's module of this name, imported, in the order of the alphabet."""
    folders = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]) if found.ispkg]
    paths = [f"operations.{folder}.{name}" for folder in sorted(folders)]
    return [import_module(path) for path in paths if find_spec(path)]
