"""The endings in words."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from insurgency.rules import Ending, Finish

TITLES: dict[Finish, StrOrPromise] = {
    "broken": _("The Watchers break"),
    "uprising": _("The valley rises"),
    "time": _("Time runs out"),
    "no-cells": _("No cells are left"),
    "population": _("The valley empties"),
}


def terms(ending: Ending) -> str:
    """Who wins, and when."""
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
                "The Watchers win when %(limit)s round ends with no cell but the players' own.",
                "The Watchers win when %(limit)s rounds in a row end with no cell but the players' own.",
                ending.limit,
            )
        case "population":
            words = gettext("The Watchers win when the valley's Population falls below %(limit)s.")
    return words % {"limit": ending.limit}
