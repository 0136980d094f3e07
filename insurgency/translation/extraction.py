"""Finds the messages marked for translation in Python and in templates, as empty .po entries."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib
from django.utils.translation.template import templatize

from insurgency.paths import ROOT

# This names the field of an entry that each leading argument of a marking function fills. The _lazy and _noop
# variants take the same arguments.
ARGUMENTS = {
    "_": ("msgid",),
    "N_": ("msgid",),
    "gettext": ("msgid",),
    "ngettext": ("msgid", "msgid_plural"),
    "pgettext": ("msgctxt", "msgid"),
    "npgettext": ("msgctxt", "msgid", "msgid_plural"),
}
_STRING = r"""u?(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_TEMPLATE_CALL = re.compile(rf"\b(_|n?p?gettext)\(((?:{_STRING}(?:, )?)+)")


def place_of(path: Path) -> str:
    return (path.relative_to(ROOT) if path.is_relative_to(ROOT) else path).as_posix()


def messages_under(roots: Iterable[Path]) -> Iterator[polib.POEntry]:
    files = {path for root in roots for path in ([root] if root.is_file() else root.rglob("*"))}
    for path in sorted(files):
        if path.suffix == ".py" and "migrations" not in path.parts:
            yield from _in_python(path)
        elif "templates" in path.parts and path.is_file():
            yield from _in_template(path)


def _in_python(path: Path) -> Iterator[polib.POEntry]:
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
            # An f-string is filled in before it is looked up, so no catalogue could ever match it.
            advice = "An f-string cannot be translated. Use named placeholders."
            yield _message(path, node.lineno, ("msgid", "comment"), [ast.unparse(node), advice])
        elif len(texts) == len(roles):
            yield _message(path, node.lineno, roles, texts)


def _in_template(path: Path) -> Iterator[polib.POEntry]:
    # Django turns each marked passage into a gettext call on the same line, and blanks out the rest.
    code = templatize(path.read_text(encoding="utf-8", errors="replace"), origin=str(path))
    for call in _TEMPLATE_CALL.finditer(code):
        texts = [ast.literal_eval(literal) for literal in re.findall(_STRING, call[2])]
        if call[1] == "_":
            # A template looks up _("50%") as "50%%", as it does for the tags.
            texts = [text.replace("%", "%%") for text in texts]
        yield _message(path, code.count("\n", 0, call.start()) + 1, ARGUMENTS[call[1]], texts)


def _message(path: Path, line: int, roles: tuple[str, ...], texts: list[str]) -> polib.POEntry:
    entry = polib.POEntry(**dict(zip(roles, texts, strict=False)), occurrences=[(place_of(path), str(line))])
    if entry.msgid_plural:
        entry.msgstr_plural = {0: "", 1: ""}
    return entry
