from django.utils.translation import gettext_lazy as _

from tribes.access import members

from ..navigation import Link

LINKS = [Link("more", 80, "archive", _("Archive"), members, _("Download the campaign as one file to keep."))]
