from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify

from operations.features.story.tale import services
from operations.features.story.tale.happenings import MAX_LINE, MAX_TITLE
from operations.features.story.tale.reading.parts import parts_in
from operations.features.story.tale.reading.tales import coming_tale, tale_of
from operations.reading.report import RoundReport
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_form, render_scene
from tribes.form_pages import posted, refusals_on

from .forms import CellWordsForm, WordingForm


@campaign_form(policy.REWORD_TALE)
def reword_tale(request: HttpRequest, scene: Scene) -> HttpResponse:
    tale = coming_tale(RoundReport(scene, scene.number)) if policy.REWORD_TALE.name in scene.actions else None
    form = WordingForm(posted(request))
    if form.is_valid():
        key = form.cleaned_data["key"]
        with refusals_on(form):
            if tale is None or key not in tale.passages:
                raise policy.moved_on()
            services.reword(scene.viewer.own_seat, form.cleaned_data["step"], key, form.wording)
            return redirect(f"{scene.viewer.url('reword-tale')}#line-{slugify(key)}")
    longest = {"title": MAX_TITLE, "line": MAX_LINE}
    return render_scene(request, scene, "tale/desk.html", tale=tale, form=form, longest=longest)


@campaign_form(policy.WRITE_STORY)
def cell_words(request: HttpRequest, scene: Scene, number: int, key: str) -> HttpResponse:
    part = parts_in(scene, number).get(key) if number <= scene.number else None
    if part is None and request.method != "POST":
        raise Http404
    form = CellWordsForm(posted(request), part)
    if form.is_valid():
        sent = form.cleaned_data
        words = sent.get("line", ""), sent.get("epitaph", ""), sent.get("with_note", False)
        with refusals_on(form):
            services.speak_for(scene.viewer.own_seat, number, key, *words)
            return redirect(f"{scene.viewer.url('round', number)}#tale")
    tale = tale_of(scene, number)
    return render_scene(
        request,
        scene,
        "tale/cell_words.html",
        form=form,
        part=part,
        number=number,
        name=scene.names.cell(key),
        passage=tale.of_order(part.order.id) if tale and part and part.order else None,
    )
