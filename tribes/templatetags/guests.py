from django import template
from django.http import HttpRequest

from ..access import account_of
from ..accounts.guests import personal_path
from ..links import qr_code, site_root

register = template.Library()


@register.inclusion_tag("accounts/link_field.html")
def personal_link(request: HttpRequest) -> dict[str, str]:
    url = site_root(request) + personal_path(account_of(request))
    return {"url": url, "qr_code": qr_code(url)}
