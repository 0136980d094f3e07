"""What keeps players in other towns from reaching the game, in words for a host who is no sysadmin."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class ReachObstacle(models.TextChoices):
    NOT_INSTALLED = "not-installed", _("Tailscale is not installed on this computer.")
    NOT_RUNNING = (
        "not-running",
        _("Tailscale is not connected. Start it, then click its icon near the clock and connect."),
    )
    SIGNED_OUT = (
        "signed-out",
        _("Tailscale is not signed in. Click its icon near the clock and choose “Log in”."),
    )
    NOT_ALLOWED = (
        "not-allowed",
        _("Your Tailscale account does not allow Funnel yet, which is their name for a public address."),
    )
    NO_PORT = "no-port", _("Other programs on this computer use all of Tailscale's public addresses.")
    REFUSED = "refused", _("Tailscale would not open the address.")
    OFFLINE = "offline", _("This computer cannot reach the internet. Check its Wi-Fi or cable.")
    NOT_YET_KNOWN = (
        "not-yet-known",
        _("The internet does not know the address yet. A new one can take ten minutes."),
    )
    UNKNOWN_NAME = (
        "unknown-name",
        _("No such address was found. It may be misspelt, or this computer may be offline."),
    )
    NO_ANSWER = "no-answer", _("Nothing answers at the address.")
    CERTIFICATE = (
        "certificate",
        _("Browsers would not trust the address's certificate, or this computer's clock is wrong."),
    )
    ELSEWHERE = "elsewhere", _("Something answers at the address, but it is not this game.")
    NAME_LOST = (
        "name-lost",
        _("The address leads here, but its proxy has to pass on the header “Host” unchanged."),
    )


class Blocked(Exception):
    """`link` leads to where the host can remove the obstacle, and `detail` is another program's own words."""

    def __init__(self, obstacle: ReachObstacle, *, link: str = "", detail: str = "") -> None:
        super().__init__(obstacle)
        self.obstacle, self.link, self.detail = obstacle, link, detail
