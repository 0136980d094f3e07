"""Why the advisors chose an order, in a line."""

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from insurgency.rules import Position, odds
from insurgency.strategy.measure import Gain, Merit, Worths
from insurgency.strategy.watcher_advisor import WatcherGain, WatcherMerit, WatcherWorths
from tribes.figures import signed
from tribes.names import Names

# A lesser gain is named too if it brings this share of the greatest.
WORTH_A_WORD = 0.4


def reason_for(merit: Merit, worths: Worths, names: Names, position: Position) -> str:
    greatest = max(merit.gains.values())
    ranked = sorted(merit.gains, key=lambda gain: -merit.gains[gain])[:2]
    named = [gain for gain in ranked if merit.gains[gain] >= WORTH_A_WORD * greatest]
    words = [_gain(gain, merit, worths, names, position) for gain in named]
    return " ".join([*words, *_advantages(merit, names, position)[:2]])


def _gain(gain: Gain, merit: Merit, worths: Worths, names: Names, position: Position) -> str:
    habitat = merit.order.habitat
    if gain == "damage":
        amount = floatformat(merit.gains[gain] / worths.damage, 1)
        return _("Takes %(amount)s Capacity from the Watchers on average.") % {"amount": amount}
    if gain == "insurgency":
        amount = floatformat(merit.gains[gain] / worths.insurgency, 1)
        return _("Adds %(amount)s Insurgency on average.") % {"amount": amount}
    if gain == "recruit":
        return _("This tribe has room for another cell.")
    if gain == "scouting":
        count = sum(home == habitat for home in position.cells.values())
        return ngettext(
            "%(count)s cell lives here, and can use the extra dice next round.",
            "%(count)s cells live here, and can use the extra dice next round.",
            count,
        ) % {"count": count}
    return _("Wins %(dice)s dice for an operation next round.") % {
        "dice": signed(names.rules.disinformation_dice)
    }


def _advantages(merit: Merit, names: Names, position: Position) -> list[str]:
    order = merit.order
    chances = odds(names.rules, position, order)
    pool, at_home = chances.pool, all(position.cells[cell] == order.habitat for cell in order.cells)
    found = (
        (pool.joint > 0, _("Working together adds dice.")),
        (pool.disinformation > 0, _("The Disinformation bonus goes here.")),
        (pool.scouting > 0, _("Last round's scouting helps.")),
        (not any(chances.loss.values()), _("No cell is at risk.")),
        (at_home and pool.band <= 0, _("It is on home ground.")),
        (pool.band > 0, _("The tribe's mood helps.")),
    )
    return [words for holds, words in found if holds]


def watcher_reason(merit: WatcherMerit, worths: WatcherWorths, position: Position) -> str:
    gain: WatcherGain = max(merit.gains, key=lambda kind: merit.gains[kind])
    words = {
        "cells": _("Should cost the Resistance %(amount)s cells on average, now or later."),
        "calm": _("Should keep Insurgency here %(amount)s lower on average."),
        "capacity": _("Should save or regain %(amount)s Capacity on average."),
    }
    count = sum(home == merit.order.habitat for home in position.cells.values())
    residents = ngettext("%(count)s cell lives here.", "%(count)s cells live here.", count) % {"count": count}
    amount = floatformat(merit.gains[gain] / getattr(worths, gain), 2 if gain == "cells" else 1)
    return " ".join([words[gain] % {"amount": amount}, *([residents] if count else [])])
