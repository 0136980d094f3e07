"""The editor of the endings: the four standard ones, each off, public or secret, and the GM's own."""

from typing import Any, get_args

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from insurgency.rules import Ending, Ruleset, settle
from insurgency.rules.conditions import measured
from insurgency.rules.endings import WON_BY_THE_RESISTANCE, facts_of
from insurgency.rules.ruleset import MAX_ENDING_TITLE, EndingKey, OwnKey
from operations.features.setting_up.houserules.catalogue import ENDING_LIMITS
from operations.features.setting_up.houserules.scenarios import fitted, is_house_default, scenario
from operations.state import policy
from operations.state.scene import Scene
from operations.web.conditions import ConditionForm
from operations.web.pages import campaign_form
from tribes.endings import TITLES
from tribes.names import Names

from .editing import Editor
from .forms import Data

_NOW = {
    "uprising": _("In revolt now: %(now)s."),
    "time": _("Rounds played so far: %(now)s."),
    "no-cells": _("The players' own cell does not count. So far: %(now)s."),
    "population": _("All tribes together. Now: %(now)s."),
}


class EndingForm(forms.Form):
    use = forms.ChoiceField(
        label=_("In this campaign"),
        choices=[("off", _("Not used")), ("public", _("Public")), ("secret", _("Secret"))],
        widget=forms.RadioSelect(attrs={"class": "chips"}),
    )

    def __init__(self, data: Data, key: EndingKey, ruleset: Ruleset, scene: Scene) -> None:
        super().__init__(data, prefix=key, use_required_attribute=False)
        self.key, self.title, self.is_a_win = key, TITLES[key], key in WON_BY_THE_RESISTANCE
        rules, standard = ruleset.rules, scenario("standard")
        held = next((ending for ending in ruleset.endings if ending.key == key), None)
        usual = next((ending for ending in standard.endings if ending.key == key), Ending(key, 1))
        ending = held or fitted(usual, standard.rules, rules, scene.course.rounds_played)
        self.origin = "changed" if held and not is_house_default(held) else "house"
        self.initial = {
            "use": "public" if held in rules.endings else "secret" if held else "off",
            "limit": ending.limit,
        }
        facts = facts_of(ruleset, settle(rules, scene.position), scene.watcher_side.capacity, scene.course)
        now = measured(ending.clauses[0], facts)
        setting = ENDING_LIMITS[key]
        self.fields["limit"] = setting.field(label=setting.label, help_text=_NOW[key] % {"now": now})

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("use") == "off":
            self.errors.pop("limit", None)
        return self.cleaned_data


class OwnEndingForm(ConditionForm):
    """This form defines a secret ending with any condition. If it is left empty, there is none."""

    title = forms.CharField(label=_("Title"), max_length=MAX_ENDING_TITLE, required=False)
    remove = forms.BooleanField(label=_("Remove this ending"), required=False)

    def __init__(self, data: Data, key: OwnKey, ruleset: Ruleset) -> None:
        super().__init__(data, prefix=key)
        self.key, self.heading, self.is_a_win = key, TITLES[key], key in WON_BY_THE_RESISTANCE
        self.ending = next((ending for ending in ruleset.endings if ending.key == key), None)
        self.was_in_use = self.ending is not None
        self.initial["title"] = self.ending.title if self.ending else ""
        self.add_condition(Names(ruleset.rules, ()), self.ending.condition if self.ending else ())

    @property
    def is_filled_in(self) -> bool:
        return any(self[name].value() for name in self.fields if not name.startswith("comparison"))

    def clean(self) -> None:
        self.ending = None
        if self.cleaned_data["remove"] or not self.is_filled_in:
            self.errors.clear()
            return
        condition = self.read_condition()
        if self.cleaned_data.get("title") == "":
            self.add_error("title", _("Give the ending a title."))
        if not self.errors:
            self.ending = Ending(self.key, title=self.cleaned_data["title"], condition=condition)


@campaign_form(policy.EDIT_RULES)
def endings(request: HttpRequest, scene: Scene) -> HttpResponse:
    editor = Editor(request, scene, "rules-endings")
    cards = [EndingForm(editor.data, key, editor.ruleset, scene) for key in ENDING_LIMITS]
    own = [OwnEndingForm(editor.data, key, editor.ruleset) for key in get_args(OwnKey)]

    def chosen(use: str) -> tuple[Ending, ...]:
        return tuple(Ending(c.key, c.cleaned_data["limit"]) for c in cards if c.cleaned_data["use"] == use)

    def change(old: Ruleset) -> Ruleset:
        public = chosen("public")
        secret = chosen("secret") + tuple(card.ending for card in own if card.ending)
        return Ruleset(replace(old.rules, endings=public), replace(old.watchers, endings=secret))

    if all(card.is_valid() for card in (*cards, *own)) and editor.save(change):
        return editor.done()
    return editor.page("endings", cards=cards, own=own)
