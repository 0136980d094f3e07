from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from tribes.accounts import gms
from tribes.links import is_local, site_root


def context(request: HttpRequest) -> dict[str, Any]:
    root = site_root(request)
    links = [(each, root + reverse("become-gm", args=[each.token])) for each in gms.open_invitations()]
    return {"gms": gms.other_gms(), "links": links, "is_local": is_local(root)}


def change(request: HttpRequest) -> str:
    if token := request.POST.get("revoke"):
        gms.revoke(token)
        return _("The invitation is revoked.")
    if username := request.POST.get("withdraw"):
        gms.withdraw_right(username)
        return _("They keep their campaigns, and can start no new ones.")
    gms.invite()
    return _("Send the new link to the GM. It works once, within a week.")
