"""What an advisor can be asked for, in words."""

from django.utils.translation import gettext_lazy as _

AIMS = {
    "balanced": _("A bit of everything"),
    "grow": _("Grow"),
    "stir": _("Stir up the tribes"),
    "hurt": _("Hurt the Watchers"),
}


APPETITES = {"cautious": _("Cautious"), "steady": _("Steady"), "bold": _("Bold")}


WATCHER_AIMS = {
    "balanced": _("A bit of everything"),
    "hunt": _("Hunt the cells"),
    "pacify": _("Calm the tribes"),
    "hold": _("Keep up Capacity"),
}


_AT_RANDOM = {"random": _("At random")}


RESISTANCE_STYLES, WATCHER_STYLES = AIMS | _AT_RANDOM, WATCHER_AIMS | _AT_RANDOM
