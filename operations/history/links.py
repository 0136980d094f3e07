from django.utils.translation import gettext_lazy as _

from ..navigation import Link

LINKS = [
    Link("tabs", 50, "history", _("History"), covers=("round",)),
    Link("history", 10, "history", _("Charts")),
    Link("history", 20, "replay", _("Replay"), covers=("replay-round",)),
    Link("history", 40, "tribes-and-cells", _("Tribes and cells"), covers=("tribe", "cell")),
    Link("history", 50, "fallen", _("The fallen")),
    Link("history", 60, "luck", _("Luck")),
    Link("history", 70, "debrief", _("Debrief"), lambda viewer: viewer.campaign.revealed),
]
