from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Band, Ruleset, SquadRow, Squads
from insurgency.rules.editions import with_full_capacity
from operations.features.advisors.forecast.reading.length import can_be_refitted, refitted_capacity
from operations.features.setting_up.houserules import catalogue
from operations.features.setting_up.houserules.steps import (
    MAX_BANDS,
    MAX_SQUAD_ROWS,
    squad_steps,
    with_default_bands,
)
from operations.state import policy
from operations.state.scene import Scene
from operations.web.campaigns.forms import LengthForm
from operations.web.pages import campaign_form
from tribes.form_pages import refusals_on
from tribes.names import local

from .editing import Editor
from .forms import PartForm, Rows


@campaign_form(policy.EDIT_RULES)
def numbers(request: HttpRequest, scene: Scene) -> HttpResponse:
    editor = Editor(request, scene, "rules-numbers")
    rules = editor.ruleset.rules
    form = PartForm(editor.data, catalogue.RULES, rules, DEFAULT_RULESET.rules)
    homes = [(h.key, local(h.name)) for h in rules.habitats if not h.left_out or h.key == rules.players_home]
    form.offer(catalogue.PLAYERS_HOME, [("", _("none")), *homes])
    if form.is_valid() and editor.save(lambda old: replace(old, rules=form.applied_to(old.rules))):
        return editor.done()
    groups = [(title, form.controls(settings)) for title, settings in catalogue.RULES_GROUPS]
    return editor.page("numbers", groups=groups)


@campaign_form(policy.EDIT_RULES)
def bands(request: HttpRequest, scene: Scene) -> HttpResponse:
    editor = Editor(request, scene, "rules-bands")
    present = editor.ruleset.rules.bands
    room = min(2, MAX_BANDS - len(present))
    rows = Rows(editor.data, catalogue.BAND, with_default_bands(present), Band(0, 0, ""), room)
    reset = request.POST.get("reset") == "bands"
    if reset or (editor.data is not None and rows.is_valid()):
        chosen = DEFAULT_RULESET.rules.bands if reset else tuple(rows.rows())
        if editor.save(lambda old: replace(old, rules=replace(old.rules, bands=chosen))):
            return editor.done()
    return editor.page("bands", rows=rows, changed=present != DEFAULT_RULESET.rules.bands)


@campaign_form(policy.EDIT_RULES)
def watchers(request: HttpRequest, scene: Scene) -> HttpResponse:
    editor = Editor(request, scene, "rules-watchers")
    fitting = "length" in request.POST
    length = LengthForm(request.POST if fitting else None)
    if length.is_valid():
        with refusals_on(length, "length"):
            full = refitted_capacity(scene, editor.editing.ruleset, length.cleaned_data["length"])
            if editor.save(lambda old: with_full_capacity(old, full)):
                return editor.done()
    side, data = editor.ruleset.watchers, None if fitting else editor.data
    form = PartForm(data, catalogue.WATCHERS, side, DEFAULT_RULESET.watchers)
    room = min(3 if side.squad_table else 6, MAX_SQUAD_ROWS - len(side.squad_table))
    present = [(row, None) for row in side.squad_table]
    rows = Rows(data, catalogue.SQUAD_ROW, present, SquadRow(0, Squads()), room)
    reset = request.POST.get("reset") == "squad-table"

    def change(old: Ruleset) -> Ruleset:
        table = () if reset else tuple(rows.rows())
        return replace(old, watchers=replace(form.applied_to(old.watchers), squad_table=table))

    if form.is_valid() and (reset or rows.is_valid()) and editor.save(change):
        return editor.done()
    return editor.page(
        "watchers",
        secret=True,
        controls=form.controls(),
        rows=rows,
        steps=squad_steps(side),
        side=side,
        length=length if fitting or can_be_refitted(scene) else None,
    )
