from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from operations.features.advisors.lesson.reading import lesson_of, way_back
from operations.features.advisors.lesson.services import take_lesson
from tribes.access import account_of
from tribes.form_pages import form_page

# The session keeps the id of the campaign from which the lesson was entered.
CAME_FROM = "lesson-came-from"


class LessonForm(forms.Form):
    """A value that makes no sense is ignored, since the lesson can be taken without either."""

    campaign = forms.IntegerField(required=False)
    instead_of = forms.IntegerField(required=False)


@login_required
@form_page
def lesson(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    form = LessonForm(request.POST if request.method == "POST" else request.GET)
    form.full_clean()
    came_from = form.cleaned_data.get("campaign")
    if request.method == "POST":
        request.session[CAME_FROM] = came_from
        return redirect(take_lesson(account, form.cleaned_data.get("instead_of")))
    context = {"begun": lesson_of(account), "table": way_back(account, came_from)}
    return render(request, "lesson/start.html", context)
