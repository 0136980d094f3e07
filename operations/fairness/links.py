from django.utils.translation import gettext_lazy as _

from ..navigation import Link

LINKS = [Link("history", 80, "dice", _("Check the dice"), covers=("round-dice",))]
