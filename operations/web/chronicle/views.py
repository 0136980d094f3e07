from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec import UNSET

from operations.features.story.chronicle import services
from operations.features.story.chronicle.prose import as_html
from operations.features.story.chronicle.reading.pages import page_of
from operations.features.story.chronicle.reading.stories import Story, stories_in
from operations.features.story.chronicle.search import Search
from operations.reading.report import RoundReport
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_form, campaign_page, render_scene, report_or_404
from tribes.access import PUBLIC
from tribes.errors import Refused
from tribes.form_pages import posted
from tribes.links import qr_code, site_root
from tribes.viewers import Audience, anyone

from . import saves
from .forms import FilterForm, StoryForm


@campaign_page(anyone)
def chronicle(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = FilterForm(request.GET, scene)
    if not form.is_valid():
        return render_scene(request, scene, "chronicle/chronicle.html", form=form)
    asked = form.cleaned_data
    search, oldest_first = Search(asked["q"]), asked["order"] == "oldest"
    page = page_of(scene, request.GET.get("page"), search, form.tags, asked["round"], oldest_first)
    return render_scene(request, scene, "chronicle/chronicle.html", form=form, page=page, search=search)


@campaign_form(policy.WRITE_STORY)
def write_story(request: HttpRequest, scene: Scene, number: int, key: str = "") -> HttpResponse:
    """Edit the story with this `key`, or add one. A form that has saved a story goes on editing it."""
    seat = scene.viewer.own_seat
    saved_key, edits = saves.last_save(request)
    story, newer = stories_in(scene.events(), number).get(saved_key or key), None
    form = _editing_form(request, scene, story) if key else _adding_form(request, scene, story, number)
    if form.is_valid() and "preview" not in request.POST:
        text, order = form.cleaned_data["text"], UNSET if key else form.order
        edits = (form.cleaned_data["edits"] or 0) if edits is None else edits
        try:
            if key or story:
                saved = services.edit_story(seat, saved_key or key, edits, text, form.own_side, order)
            else:
                saved = services.write_story(seat, number, text, form.order, form.own_side)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            if story and isinstance(refusal, services.EditedMeanwhile):
                # The writer is shown the newer version, so the next save may replace it.
                newer, form.data = story, request.POST.dict() | {"edits": story.edits}
        else:
            saves.remember(request, saved)
            return redirect(f"{_home_of(scene, number)}#story-{saved.key}")
    page = render_scene(
        request,
        scene,
        "chronicle/write.html",
        form=form,
        number=number,
        story=story,
        newer=newer,
        preview=as_html(form.cleaned_data.get("text", "")) if "preview" in request.POST else "",
        back=_home_of(scene, number),
    )
    if newer:
        # The newer version is noted only now. Drawing the page may restart the view, which must then refuse
        # again.
        saves.remember(request, newer)
    return page


def _adding_form(request: HttpRequest, scene: Scene, story: Story | None, number: int) -> StoryForm:
    # An undo can take the round away under a writer. The service then refuses, and the text is kept.
    may_be_undone = request.POST and number <= scene.number + 1
    report = RoundReport(scene, number) if may_be_undone else report_or_404(scene, number)
    orders = report.sealed.orders if report.sealed else ()
    initial = _as_saved(request, story) if story else {"about": request.GET.get("about") if orders else ""}
    return StoryForm(posted(request), scene.viewer, report.names, orders, **initial)


def _editing_form(request: HttpRequest, scene: Scene, story: Story | None) -> StoryForm:
    if request.method != "POST" and not (story and story.editable_by(scene.viewer)):
        raise Http404
    initial = _as_saved(request, story) | {"about": ""} if story else {}
    return StoryForm(posted(request), scene.viewer, scene.names, (), **initial)


def _as_saved(request: HttpRequest, story: Story) -> dict[str, Any]:
    return {
        "about": story.order.id if story.order else "",
        "text": story.text,
        "readers": "everyone" if story.audience == Audience.ALL else "side",
        "edits": request.GET.get("edits", story.edits),
    }


def _home_of(scene: Scene, number: int) -> str:
    """A round that is undone has no page until it begins again."""
    return scene.viewer.url("round", number) if number <= scene.number else scene.viewer.url("chronicle")


@campaign_form(policy.WRITE_STORY)
def withdraw_story(request: HttpRequest, scene: Scene, number: int, key: str) -> HttpResponse:
    if request.method == "POST":
        services.withdraw_story(scene.viewer.own_seat, key)
        return redirect(_home_of(scene, number))
    story = stories_in(scene.events(), number).get(key)
    if not (story and story.withdrawable_by(scene.viewer)):
        raise Http404
    return render_scene(request, scene, "chronicle/withdraw.html", story=story, back=_home_of(scene, number))


@campaign_form(policy.SHARE_PUBLICLY)
def public_link(request: HttpRequest, scene: Scene) -> HttpResponse:
    if "embed" in request.POST:
        services.allow_embedding(scene.viewer.own_seat, request.POST["embed"] == "on")
        return redirect(scene.viewer.url("public-link"))
    if request.method == "POST":
        if (wish := request.POST.get("link")) not in ("on", "off"):
            raise Refused("incomplete", _("Choose whether to make the link or to revoke it."))
        services.set_public_link(scene.viewer.own_seat, wish == "on")
        if wish == "off":
            messages.success(request, _("The public link is revoked."))
        return redirect(scene.viewer.url("public-link"))
    link: dict[str, Any] = {}
    if token := scene.campaign.public_token:
        url = site_root(request) + reverse("board", args=[PUBLIC + token])
        screen = site_root(request) + reverse("table-screen", args=[PUBLIC + token])
        link = {"url": url, "qr_code": qr_code(url), "screen": screen}
    return render_scene(request, scene, "chronicle/public_link.html", link=link)
