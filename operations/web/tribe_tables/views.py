from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from operations.features.setting_up.houserules.scenarios import in_valley
from operations.features.setting_up.tribe_tables.past import brought
from operations.features.setting_up.tribe_tables.roster import crowding_notes
from operations.features.setting_up.tribe_tables.services import habitats_of
from operations.play.campaigns import start_campaign
from tribes.access import account_of
from tribes.form_pages import form_page, refusals_on

from .forms import Roster, SourceForm, StartForm
from .thread import Thread


@login_required
@form_page
def bring_table(request: HttpRequest) -> HttpResponse:
    """One form carries the pasted text, the table and the set-up, so that no step loses another's input."""
    if request.method != "POST":
        return _page(request)
    try:
        thread = Thread.posted(request.POST)
    except msgspec.DecodeError:
        messages.error(request, _("That form arrived incomplete. Please try again."))
        return _page(request, status=422)
    action = request.POST.get("action")
    if action not in ("start", "add", "apply"):
        return _read(request, thread)
    if thread.has_moved:
        # No campaign starts from a table or in a round that the GM has not seen in the form.
        messages.info(request, _("The last table or its round has changed. Check it, then start."))
    if action == "apply" or thread.has_moved:
        corrected = None if thread.has_another_last else Roster.posted(request.POST)
        return _show(request, thread, corrected, new_round=thread.has_moved)
    if action == "start":
        return _start(request, thread)
    roster = Roster.posted(request.POST, one_more=True)
    roster.forms[-1].fields["name"].widget.attrs["autofocus"] = True
    return _page(request, roster, thread=thread)


def _read(request: HttpRequest, before: Thread) -> HttpResponse:
    source = SourceForm(request.POST, request.FILES)
    if tables := source.read():
        return _show(request, Thread(tables), None, new_round=True, source=source)
    earlier = Roster.posted(request.POST)
    return _page(request, earlier if earlier.forms else None, 422, source=source, thread=before)


def _show(
    request: HttpRequest, thread: Thread, corrected: Roster | None, new_round: bool, **context: Any
) -> HttpResponse:
    """Without the GM's corrections, the tribes are those of the last table."""
    reading = thread.reading
    if reading and reading.round and new_round:
        context["start"] = StartForm(initial={**request.POST.dict(), "round": reading.round})
    problems = reading.problems if reading and not corrected else []
    roster = corrected or Roster(reading.drafts if reading else [])
    status = 422 if problems or not thread.is_valid() else 200
    return _page(request, roster, status, thread=thread, reading=reading, problems=problems, **context)


def _start(request: HttpRequest, thread: Thread) -> HttpResponse:
    roster, start = Roster.posted(request.POST), StartForm(request.POST)
    start.reading = reading = thread.reading
    if start.is_valid() and roster.is_valid() and thread.is_valid():
        chosen = start.cleaned_data
        with refusals_on(start):
            usual = in_valley(start.usual, habitats_of(roster.tribes), chosen["round"] - 1)
            ruleset = start.private(usual, chosen["round"])
            past = brought(reading, roster.names, ruleset, chosen["round"]) if reading else None
            campaign = start_campaign(
                chosen["name"], account_of(request), ruleset, chosen["round"], chosen["capacity"], past=past
            )
            messages.success(
                request, _("Your table is in. The ring of habitats is a stand-in for your own map.")
            )
            for note in crowding_notes(roster.tribes):
                messages.info(request, note)
            return redirect(campaign)
    return _page(request, roster, 422, start=start, thread=thread, refused=True)


def _page(
    request: HttpRequest, roster: Roster | None = None, status: int = 200, **context: Any
) -> HttpResponse:
    """The forms for the source and the set-up show what was typed, unless `context` has others."""
    typed = request.POST.dict()
    context = {"source": SourceForm(initial=typed), "start": StartForm(initial=typed)} | context
    context |= {"roster": roster, "crowding": crowding_notes(roster.tribes) if roster else []}
    return render(request, "tribe_tables/bring.html", context, status=status)
