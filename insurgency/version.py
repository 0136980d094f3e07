import tomllib
from functools import cache
from importlib.metadata import PackageNotFoundError, version

from insurgency.paths import ROOT


@cache
def own_version() -> str:
    try:
        return version("insurgency")
    except PackageNotFoundError:
        return str(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"])
