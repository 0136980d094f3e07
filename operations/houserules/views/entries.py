"""The editors of tribes and of each side's operations."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from insurgency.rules import Ruleset
from tribes.access import campaign_view, gm
from tribes.viewers import Viewer

from ..forms import PartForm
from ..shelves import TRIBES, Shelf
from ..values import Origin
from .editing import Editor, form_page


@dataclass(frozen=True)
class Listed:
    entry: Any
    in_play: bool
    origin: Origin
    summary: list[str]


def listed(shelf: Shelf, ruleset: Ruleset) -> list[Listed]:
    return [
        Listed(
            entry, not getattr(entry, shelf.aside), shelf.origin(entry), shelf.summary(entry, ruleset.rules)
        )
        for entry in shelf.entries(ruleset).values()
    ]


@campaign_view(gm)
@form_page
def entries(request: HttpRequest, viewer: Viewer, shelf: Shelf) -> HttpResponse:
    editor = Editor(request, viewer, shelf.list_route)
    shown, in_play = request.POST.getlist("shown"), request.POST.getlist("in_play")
    if editor.data is not None and editor.save(lambda ruleset: shelf.choose(ruleset, shown, in_play)):
        return editor.done()
    rows = listed(shelf, shelf.choose(editor.ruleset, shown, in_play))
    return editor.page("entries", shelf=shelf, secret=shelf.secret, rows=rows)


@campaign_view(gm)
@form_page
def entry(request: HttpRequest, viewer: Viewer, shelf: Shelf, key: str = "") -> HttpResponse:
    editor = Editor(request, viewer, shelf.list_route)
    desk = editor.desk
    part = shelf.entries(editor.ruleset).get(key) if key else shelf.blank(editor.ruleset)
    removable = bool(key) and key not in shelf.entries(desk.adopted)
    if removable and "remove" in request.POST and editor.save(lambda ruleset: shelf.remove(ruleset, key)):
        return editor.done()
    if part is None:
        raise Http404
    basics = [setting for setting in shelf.basics if key or setting.path != shelf.aside]
    details = () if shelf is TRIBES and desk.is_settled(key) else shelf.details
    form = PartForm(editor.data, [*basics, *details], part, shelf.default(key))

    def change(ruleset: Ruleset) -> Ruleset:
        if key:
            return shelf.change(ruleset, key, form.applied_to)
        return shelf.add(ruleset, form.applied_to(shelf.blank(ruleset)))

    if form.is_valid() and editor.save(change, adds=not key):
        return editor.done()
    return editor.page(
        "entry",
        shelf=shelf,
        secret=shelf.secret,
        entry=part,
        basics=form.controls(basics),
        details=form.controls(details) if details else [],
        removable=removable,
    )
