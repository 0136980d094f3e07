from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from insurgency.rules import Ending, Finish
from insurgency.rules.endings import WON_BY_THE_RESISTANCE

from .conditions import condition_words
from .names import Names

TITLES: dict[Finish, StrOrPromise] = {
    "broken": _("The Watchers break"),
    "uprising": _("The valley rises"),
    "time": _("Time runs out"),
    "no-cells": _("No cells are left"),
    "population": _("The valley empties"),
    "own-victory": _("A secret victory"),
    "own-defeat": _("A secret defeat"),
}


def title_of(ending: Ending | None) -> str:
    """Returns an ending's title. None stands for the Watchers breaking."""
    return (ending.title or str(TITLES[ending.key])) if ending else str(TITLES["broken"])


def terms(ending: Ending, names: Names) -> str:
    """Says who wins by this ending, and when."""
    match ending.key:
        case "uprising":
            words = ngettext(
                "The Resistance wins when %(limit)s tribe is in revolt.",
                "The Resistance wins when %(limit)s tribes are in revolt at once.",
                ending.limit,
            )
        case "time":
            words = gettext("The Watchers win if they hold out to the end of round %(limit)s.")
        case "no-cells":
            words = ngettext(
                "The Watchers win when %(limit)s round ends with no cell left in any tribe.",
                "The Watchers win when %(limit)s rounds in a row end with no cell left in any tribe.",
                ending.limit,
            )
        case "population":
            words = gettext("The Watchers win when the valley's Population falls below %(limit)s.")
        case "own-victory":
            words = gettext("The Resistance wins if this holds when a round ends. %(condition)s.")
        case "own-defeat":
            words = gettext("The Watchers win if this holds when a round ends. %(condition)s.")
    return words % {"limit": ending.limit, "condition": condition_words(ending.condition, names)}


def how_it_came(ending: Ending | None) -> str:
    """Announces the ending that was reached. None stands for the Watchers breaking."""
    if ending is None:
        return gettext("The Watchers are broken!")
    match ending.key:
        case "uprising":
            words = ngettext(
                "The valley rises: %(limit)s tribe is in revolt!",
                "The valley rises: %(limit)s tribes are in revolt at once!",
                ending.limit,
            )
        case "time":
            words = gettext("Time has run out: the Watchers have held the valley through round %(limit)s.")
        case "no-cells":
            words = ngettext(
                "The Resistance has died out: it was without cells for %(limit)s round.",
                "The Resistance has died out: it was without cells for %(limit)s rounds.",
                ending.limit,
            )
        case "population":
            words = gettext("The valley has emptied: its Population has fallen below %(limit)s.")
        case "own-victory" | "own-defeat":
            words = gettext("It has come to this: “%(title)s”.")
    return words % {"limit": ending.limit, "title": ending.title}


def who_won(finish: Finish) -> str:
    return (
        gettext("The Resistance has won")
        if finish in WON_BY_THE_RESISTANCE
        else gettext("The Watchers have won")
    )
