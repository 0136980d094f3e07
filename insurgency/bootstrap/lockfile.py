"""Reads uv.lock for pip, so that a machine without uv gets the same versions, checked by the same hashes."""

import tomllib
from collections import defaultdict
from pathlib import Path
from typing import Any

Table = dict[str, Any]

# `serve` runs without these packages, which have no 32-bit wheels. A marker in pyproject.toml is not enough:
# markers name the kernel's machine, and a 32-bit Raspberry Pi OS may run on a 64-bit kernel.
ONLY_64_BIT = ("psycopg-binary",)


class Lockfile:
    def __init__(self, path: Path) -> None:
        self.packages: list[Table] = tomllib.loads(path.read_text(encoding="utf-8"))["package"]

    def package(self, name: str, version: str | None = None) -> Table:
        """Finds a locked package. A dependency names a version only where the lock holds several."""
        return next(p for p in self.packages if p["name"] == name and version in (None, p["version"]))

    def requirements(self, *, dev: bool, without: tuple[str, ...] = ()) -> list[str]:
        # A package is needed if, on any one path that leads to it, every marker holds.
        paths: dict[tuple[str, str], set[frozenset[str]]] = defaultdict(set)
        seen = set()

        def follow(dependencies: list[Table], inherited: frozenset[str]) -> None:
            for dependency in dependencies:
                package = self.package(dependency["name"], dependency.get("version"))
                markers = inherited | {dependency["marker"]} if "marker" in dependency else inherited
                key, extras = (package["name"], package["version"]), tuple(dependency.get("extra", ()))
                if (key, extras, markers) not in seen:
                    seen.add((key, extras, markers))
                    paths[key].add(markers)
                    follow(package.get("dependencies", []), markers)
                    for extra in extras:
                        follow(package["optional-dependencies"][extra], markers)

        project = self.package("insurgency")
        follow(project["dependencies"] + (project["dev-dependencies"]["dev"] if dev else []), frozenset())
        return [_line(self.package(*key), paths[key]) for key in sorted(paths) if key[0] not in without]


def _line(package: Table, paths: set[frozenset[str]]) -> str:
    line = f"{package['name']}=={package['version']}"
    if all(paths):
        line += " ; " + " or ".join(sorted(" and ".join(f"({m})" for m in sorted(path)) for path in paths))
    files = [*package.get("wheels", []), *filter(None, [package.get("sdist")])]
    return line + "".join(f" --hash={file['hash']}" for file in files)
