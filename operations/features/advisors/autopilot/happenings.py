from typing import Literal

from django.utils.translation import gettext as _

from operations.events.happening import Lasting
from tribes.models import Autopilot
from tribes.names import Names


class AutopilotChanged(Lasting, frozen=True):
    side: Literal["resistance", "watchers"]
    span: Autopilot

    def words(self, names: Names) -> str:
        return {
            ("resistance", Autopilot.OFF): _("The Resistance plans for itself again."),
            ("resistance", Autopilot.ROUND): _("The advisor plans one round for the Resistance."),
            ("resistance", Autopilot.ALWAYS): _("The advisor plans for the Resistance from now on."),
            ("watchers", Autopilot.OFF): _("The GM plans for the Watchers again."),
            ("watchers", Autopilot.ROUND): _("The advisor plans one round for the Watchers."),
            ("watchers", Autopilot.ALWAYS): _("The advisor plans for the Watchers from now on."),
        }[self.side, self.span]
