"""Finds the messages marked for translation in Python and in templates."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from django.utils.translation.template import templatize

from insurgency.translation.catalogues import Key

# This names each marking function's leading arguments. The _lazy and _noop variants take the same.
ARGUMENTS = {
    "_": ("singular",),
    "N_": ("singular",),
    "gettext": ("singular",),
    "ngettext": ("singular", "plural"),
    "pgettext": ("context", "singular"),
    "npgettext": ("context", "singular", "plural"),
}
_STRING = r"""u?(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_TEMPLATE_CALL = re.compile(rf"\b(_|n?p?gettext)\(((?:{_STRING}(?:, )?)+)")


@dataclass(frozen=True)
class MarkedText:
    path: Path
    line: int
    singular: str
    plural: str = ""
    context: str = ""
    # An f-string is filled in before it is looked up, so no catalogue could ever match it.
    is_f_string: bool = False

    @property
    def key(self) -> Key:
        return self.context, self.singular


def messages_under(roots: Iterable[Path]) -> Iterator[MarkedText]:
    files = {path for root in roots for path in ([root] if root.is_file() else root.rglob("*"))}
    for path in sorted(files):
        if path.suffix == ".py" and "migrations" not in path.parts:
            yield from _in_python(path)
        elif "templates" in path.parts and path.is_file():
            yield from _in_template(path)


def _in_python(path: Path) -> Iterator[MarkedText]:
    source = path.read_text(encoding="utf-8")
    if "gettext" not in source and "_(" not in source:
        return
    nodes = list(ast.walk(ast.parse(source, path)))
    renamed = {node.asname: node.name for node in nodes if isinstance(node, ast.alias) and node.asname}
    for node in nodes:
        if not isinstance(node, ast.Call):
            continue
        called = getattr(node.func, "id", "") or getattr(node.func, "attr", "")
        name = renamed.get(called, called).removesuffix("_lazy").removesuffix("_noop")
        roles = ARGUMENTS.get(name) or ARGUMENTS.get(called)
        if not roles or len(node.args) < len(roles):
            continue
        given = node.args[: len(roles)]
        texts = [arg.value for arg in given if isinstance(arg, ast.Constant) and isinstance(arg.value, str)]
        if any(isinstance(arg, ast.JoinedStr) for arg in given):
            yield MarkedText(path, node.lineno, ast.unparse(node), is_f_string=True)
        elif len(texts) == len(roles):
            yield _message(path, node.lineno, roles, texts)


def _in_template(path: Path) -> Iterator[MarkedText]:
    # Django turns each marked passage into a gettext call on the same line, and blanks out the rest.
    code = templatize(path.read_text(encoding="utf-8", errors="replace"), origin=str(path))
    for call in _TEMPLATE_CALL.finditer(code):
        texts = [ast.literal_eval(literal) for literal in re.findall(_STRING, call[2])]
        if call[1] == "_":
            # A template looks up _("50%") as "50%%", as it does for the tags.
            texts = [text.replace("%", "%%") for text in texts]
        yield _message(path, code.count("\n", 0, call.start()) + 1, ARGUMENTS[call[1]], texts)


def _message(path: Path, line: int, roles: tuple[str, ...], texts: list[str]) -> MarkedText:
    parts = dict(zip(roles, texts, strict=False))
    return MarkedText(path, line, parts["singular"], parts.get("plural", ""), parts.get("context", ""))
