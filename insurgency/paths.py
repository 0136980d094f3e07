import hashlib
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent

# A wheel carries these three folders inside the package; a checkout has them at the top.
_ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else ROOT
TEMPLATES = _ASSETS / "templates"
STATIC = _ASSETS / "static"
DOCS = _ASSETS / "docs"
PICTURES = DOCS / "pictures"


def library_folder(name: str) -> Path:
    """Finds an installed package's folder without spending the time to import it."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    return Path(spec.origin).parent


def fingerprint(paths: Iterable[Path]) -> str:
    """Returns a short hash that changes whenever one of these files does."""
    digest = hashlib.sha256()
    for path in sorted(paths):
        if path.is_file():
            with path.open("rb") as file:
                digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:10]


def plotly_script() -> Path:
    return library_folder("plotly") / "package_data" / "plotly.min.js"


def static_fingerprint() -> str:
    htmx = library_folder("django_htmx") / "static"
    return fingerprint([*STATIC.rglob("*"), *PICTURES.rglob("*"), *htmx.rglob("*.min.js"), plotly_script()])
