from django.utils.translation import gettext, ngettext_lazy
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
_TERMS = {
    "uprising": ngettext_lazy(
        "The Resistance wins when %(limit)s tribe is in revolt.",
        "The Resistance wins when %(limit)s tribes are in revolt at once.",
        "limit",
    ),
    "time": _("The Watchers win if they hold out to the end of round %(limit)s."),
    "no-cells": ngettext_lazy(
        "The Watchers win when %(limit)s round ends with no cell left in any tribe.",
        "The Watchers win when %(limit)s rounds in a row end with no cell left in any tribe.",
        "limit",
    ),
    "population": _("The Watchers win when the valley's Population falls below %(limit)s."),
    "own-victory": _("The Resistance wins if this holds when a round ends. %(condition)s."),
    "own-defeat": _("The Watchers win if this holds when a round ends. %(condition)s."),
}
_ANNOUNCEMENTS = {
    "uprising": ngettext_lazy(
        "The valley rises: %(limit)s tribe is in revolt!",
        "The valley rises: %(limit)s tribes are in revolt at once!",
        "limit",
    ),
    "time": _("Time has run out: the Watchers have held the valley through round %(limit)s."),
    "no-cells": ngettext_lazy(
        "The Resistance has died out: it was without cells for %(limit)s round.",
        "The Resistance has died out: it was without cells for %(limit)s rounds.",
        "limit",
    ),
    "population": _("The valley has emptied: its Population has fallen below %(limit)s."),
    "own-victory": _("It has come to this: “%(title)s”."),
    "own-defeat": _("It has come to this: “%(title)s”."),
}


def title_of(ending: Ending | None) -> str:
    """Returns an ending's title. None stands for the Watchers breaking."""
    return (ending.title or str(TITLES[ending.key])) if ending else str(TITLES["broken"])


def terms(ending: Ending, names: Names) -> str:
    """Says who wins by this ending, and when."""
    return _TERMS[ending.key] % {"limit": ending.limit, "condition": condition_words(ending.condition, names)}


def how_it_came(ending: Ending | None) -> str:
    """Announces the ending that was reached. None stands for the Watchers breaking."""
    if ending is None:
        return gettext("The Watchers are broken!")
    return _ANNOUNCEMENTS[ending.key] % {"limit": ending.limit, "title": ending.title}


def who_won(finish: Finish) -> str:
    return (
        gettext("The Resistance has won")
        if finish in WON_BY_THE_RESISTANCE
        else gettext("The Watchers have won")
    )
