"""The way of an order through its editor: opened, tried out, then saved or refused with nothing lost."""

from typing import Any

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.play.planning import Overtaken
from operations.web.pages import render_scene
from tribes.errors import Refused

from .editor import Editor


def edit(request: HttpRequest, editor: Editor) -> HttpResponse:
    if request.method == "GET":
        return _open(request, editor)
    editor.fill(request.POST)
    # Trying out is a POST too, which keeps a secret plan out of the host's access log.
    if "preview" in request.POST:
        return _preview(request, editor)
    if editor.form.errors:
        reasons = dict.fromkeys(str(error) for errors in editor.form.errors.values() for error in errors)
        if not editor.scene.planning_is_open:
            reasons = {_("Planning for this round is over."): None}
        if editor.form.errors.keys() & {"round", "version"}:
            _restamp(request, editor, 0)
        return _page(request, editor, 422, refusals=list(reasons))
    try:
        editor.save()
    except Refused as refusal:
        if not editor.saved_already():
            return _refused(request, editor, refusal)
    anchor = f"#order-{editor.number}" if editor.number else ""
    return redirect(editor.plan_url + anchor)


def _open(request: HttpRequest, editor: Editor) -> HttpResponse:
    scene, draft = editor.scene, editor.draft
    if not scene.planning_is_open or (editor.number is not None and draft is None):
        # An open editor's live refresh comes this way too, and needs only the plan's status bar.
        if scene.planning_is_open and "X-Live" not in request.headers:
            messages.info(request, _("That order is no longer in the plan."))
        return redirect(editor.plan_url)
    data: dict[str, Any] = model_to_dict(draft, list(editor.form.fields)) if draft else {}
    data |= {name: values if name == "cells" else values[-1] for name, values in request.GET.lists()}
    editor.fill({**data, "round": scene.number, "version": draft.version if draft else 0})
    return _page(request, editor)


def _preview(request: HttpRequest, editor: Editor) -> HttpResponse:
    scene, draft, news = editor.scene, editor.draft, ""
    if editor.chosen("round") != scene.number or not scene.planning_is_open:
        news = _("Planning for this round is over.")
    elif editor.number is not None and draft is None:
        news = _("This order has been removed meanwhile.")
    elif draft and draft.version != editor.chosen("version"):
        news = str(Overtaken(draft))
    if "HX-Request" in request.headers:
        return render_scene(request, scene, "planning/preview_reply.html", editor=editor, news=news)
    return _page(request, editor, news=news)


def _refused(request: HttpRequest, editor: Editor, refusal: Refused) -> HttpResponse:
    """Where a second try can succeed, the form is made ready for it."""
    scene, reasons, theirs = editor.scene, [str(refusal)], None
    if editor.chosen("round") != scene.number:
        # The number was that of an order in another round's plan.
        editor.number = None
        if scene.planning_is_open:
            _restamp(request, editor, 0)
            reasons.append(
                _("Save again to add this order to the plan for round %(number)s.") % {"number": scene.number}
            )
    elif isinstance(refusal, Overtaken):
        if draft := editor.draft:
            _restamp(request, editor, draft.version)
            theirs = editor.card_for(draft.order, draft.note)
            reasons.append(_("Your input is kept below. Save again to replace their version with yours."))
        else:
            editor.number = None
    return _page(request, editor, 422, refusals=reasons, theirs=theirs)


def _restamp(request: HttpRequest, editor: Editor, version: int) -> None:
    data = request.POST.copy()
    data["round"], data["version"] = str(editor.scene.number), str(version)
    editor.fill(data)


def _page(request: HttpRequest, editor: Editor, status: int = 200, **context: Any) -> HttpResponse:
    return render_scene(request, editor.scene, editor.template, status, editor=editor, **context)
