"""Every value of a ruleset that a form sets. Forms, differences and the rules page are built from these."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from insurgency.rules import Rules
from insurgency.rules.ruleset import (
    MAX_CAPACITY,
    MAX_CELLS,
    MAX_DICE,
    MAX_INSURGENCY,
    MAX_POPULATION,
    MAX_TRIBES,
    MAX_VALLEY_POPULATION,
    EndingKey,
    Grade,
)
from insurgency.rules.symbols import Shape, Sign, WatcherSign
from insurgency.web.forms import LineField
from tribes.describe import RESULTS
from tribes.figures import signed
from tribes.models.campaigns import MAX_ROUND
from tribes.names import Names

from .fields import ColourField, RollField
from .symbols import symbol_setting
from .values import Origin, Part, Setting, in_words


def _number(lowest: int, highest: int) -> Callable[..., forms.Field]:
    return partial(forms.IntegerField, min_value=lowest, max_value=highest)


_count = _number(0, MAX_DICE)
_modifier = _number(-MAX_DICE, MAX_DICE)
_switch = partial(forms.BooleanField, required=False)
_effect = partial(RollField, required=False)
_text = partial(LineField, max_length=300, required=False, widget=forms.Textarea(attrs={"rows": 2}))
_home = partial(forms.TypedChoiceField, required=False, empty_value=None)


def _name(origin: Origin) -> Setting:
    return Setting("name", _("Name"), partial(LineField, max_length=60), origin)


def _effects(origin: Origin) -> tuple[Setting, ...]:
    return (
        Setting("effects.insurgency", _("Effect on Insurgency"), _effect, origin),
        Setting("effects.population", _("Effect on Population"), _effect, origin),
        Setting("effects.capacity", _("Effect on Capacity"), _effect, origin),
    )


class _SwitchStoredAsNumber(Setting):
    def read(self, part: Any) -> bool:
        return bool(super().read(part))

    def write(self, part: Part, value: bool) -> Part:
        return super().write(part, int(value))


class _HomeSetting(Setting):
    def said(self, part: Rules) -> str:
        return Names(part, ()).tribe(part.players_home) if part.players_home else in_words(None)


DESCRIPTION = Setting("description", _("Description"), _text, "house")

TRIBE = (
    _name("rule"),
    Setting("colour", _("Colour"), ColourField, "house"),
    symbol_setting("shape", _("Marker"), Shape),
    Setting(
        "left_out",
        _("Left out"),
        _switch,
        "rule",
        _("It leaves the map and keeps its values for a return. Once play has begun, its cells live on."),
    ),
)
OPENING = (
    Setting("population", _("Opening Population"), _number(0, MAX_POPULATION), "rule"),
    Setting("insurgency", _("Opening Insurgency"), _number(0, MAX_INSURGENCY), "rule"),
    Setting("cells", _("Opening cells"), _number(0, MAX_CELLS), "rule"),
)

BAND = (
    _name("rule"),
    Setting("lowest", _("From Insurgency"), _number(0, MAX_INSURGENCY), "rule"),
    Setting("dice", _("Success dice"), _modifier, "rule", words=signed),
    DESCRIPTION,
)

OPERATION = (
    _name("rule"),
    DESCRIPTION,
    Setting("success_dice", _("Success dice"), _count, "rule"),
    Setting("danger_dice", _("Danger dice"), _count, "rule"),
    Setting("once_a_round", _("At most once a round"), _switch, "rule"),
    Setting("retired", _("Retired"), _switch, "rule"),
    symbol_setting("sign", pgettext_lazy("of an operation", "Sign"), Sign, optional=True),
)
OPERATION_EFFECTS = (
    *_effects("rule"),
    Setting("recruits", _("Founds a cell"), _switch, "rule"),
    Setting("scouts", _("Gives the Reconnaissance bonus"), _switch, "rule"),
    Setting("disinforms", _("Gives the Disinformation bonus"), _switch, "rule"),
)

WATCHER_OPERATION = (
    _name("house"),
    DESCRIPTION,
    Setting("cost.ground", _("Ground squads"), _count, "house"),
    Setting("cost.aerial", _("Aerial squads"), _count, "house"),
    Setting("seen", _("The Resistance sees it"), _switch, "house", _("The round's report then names it.")),
    Setting("retired", _("Retired"), _switch, "house"),
    symbol_setting("sign", pgettext_lazy("of an operation", "Sign"), WatcherSign, optional=True),
)
WATCHER_EFFECTS = (
    *_effects("house"),
    Setting("success_dice", _("Change to success dice"), _modifier, "house", words=signed),
    Setting("danger_dice", _("Change to danger dice"), _modifier, "house", words=signed),
    Setting("raid_dice", _("Danger dice for each cell whose home this is"), _count, "house"),
    Setting("halves_insurgency", _("Insurgency gained from operations is halved"), _switch, "house"),
    Setting("halves_capacity", _("Capacity lost to operations is halved"), _switch, "house"),
    Setting("abandons_checkpoint", _("Gives up the checkpoint, once a habitat"), _switch, "house"),
)

PLAYERS_HOME = _HomeSetting(
    "players_home",
    _("Home of the cell that plays the missions"),
    _home,
    "house",
    _("It then counts against that tribe's limit, but still rolls no danger dice."),
)
GROWTH = (
    Setting("members_per_cell", _("Population for each cell"), _number(1, MAX_POPULATION), "rule"),
    Setting("unrest", _("Unrest each round"), RollField, "rule"),
    Setting("unrest_without_checkpoint", _("Unrest where the checkpoint is abandoned"), RollField, "house"),
)
DISTANCE = (
    Setting("danger_at_home", _("Danger dice at home"), _modifier, "rule", words=signed),
    Setting("danger_next_door", _("Danger dice next door"), _modifier, "rule", words=signed),
    Setting("danger_far_away", _("Danger dice farther away"), _modifier, "rule", words=signed),
)
BONUSES = (
    Setting("joint_dice", _("Success dice for each cell after the first"), _count, "rule", words=signed),
    Setting("scouting_dice", _("Success dice from Reconnaissance"), _count, "rule", words=signed),
    Setting("disinformation_dice", _("Success dice from Disinformation"), _count, "rule", words=signed),
)
SWITCHES = (
    _SwitchStoredAsNumber(
        "minimum_pool",
        _("An operation always has at least one success die"),
        _switch,
        "house",
        _("Otherwise an operation with no success dice fails without a roll."),
    ),
    Setting(
        "shared_danger",
        _("One danger roll for a joint operation"),
        _switch,
        "house",
        _("It goes by the farthest cell, and on a 1 they are all lost. Otherwise each cell rolls its own."),
    ),
    Setting(
        "scouting_helps_one",
        _("Reconnaissance helps one operation only"),
        _switch,
        "house",
        _("Otherwise it helps every operation in that habitat."),
    ),
    Setting(
        "one_of_each_kind",
        _("A habitat takes one operation of each kind"),
        _switch,
        "house",
        _("Cells with the same task there must work together. Otherwise each can roll for itself."),
    ),
    PLAYERS_HOME,
)


def _grading(grade: Grade) -> Iterator[Setting]:
    for value, label, field, hint in (
        ("insurgency", _("Insurgency"), _effect, _("These come on top of what a plain success does.")),
        ("population", _("Population"), _effect, ""),
        ("capacity", _("Capacity"), _effect, ""),
        ("danger_dice", _("Danger dice for helping cells"), _count, ""),
    ):
        yield Setting(f"{grade}.{value}", format_lazy("{} · {}", RESULTS[grade], label), field, "house", hint)


COSTLY, TRIUMPH = tuple(_grading("costly")), tuple(_grading("triumph"))
RULES_GROUPS = (
    (_("Cells and unrest"), GROWTH),
    (pgettext_lazy("house rules", "Distance"), DISTANCE),
    (_("Bonuses"), BONUSES),
    (_("Rulings"), SWITCHES),
    (_("A mission that succeeds at a cost"), COSTLY),
    (_("A mission that is a triumph"), TRIUMPH),
)
RULES = (*GROWTH, *DISTANCE, *BONUSES, *SWITCHES, *COSTLY, *TRIUMPH)

WATCHERS = (
    Setting(
        "full_capacity",
        _("Full Capacity"),
        _number(1, MAX_CAPACITY),
        "house",
        _("Once play has begun, raising it gives the Watchers nothing back."),
    ),
    Setting("regain", _("Capacity regained each round"), _number(0, MAX_CAPACITY), "house"),
    Setting("full_squads.ground", _("Ground squads at full Capacity"), _count, "house"),
    Setting("full_squads.aerial", _("Aerial squads at full Capacity"), _count, "house"),
)
SQUAD_ROW = (
    Setting("lowest", _("From Capacity"), _number(0, MAX_CAPACITY), "house"),
    Setting("squads.ground", _("Ground squads"), _count, "house"),
    Setting("squads.aerial", _("Aerial squads"), _count, "house"),
)


ENDING_LIMITS: dict[EndingKey, Setting] = {
    "uprising": Setting("limit", _("Tribes in revolt at once"), _number(1, MAX_TRIBES), "house"),
    "time": Setting("limit", _("Final round"), _number(1, MAX_ROUND), "house"),
    "no-cells": Setting("limit", _("Rounds in a row without cells"), _number(1, MAX_ROUND), "house"),
    "population": Setting(
        "limit", _("Lowest Population of the valley"), _number(1, MAX_VALLEY_POPULATION), "house"
    ),
}
