from django import template
from django.template import Context

from insurgency.manual.pages import address_of
from operations.web.help_sections import help_for

register = template.Library()
register.filter("help_address", address_of)


@register.simple_tag(takes_context=True)
def help_for_this_page(context: Context) -> str:
    # The page for an unknown address has matched no route.
    match = context["request"].resolver_match
    return help_for(match.url_name if match else "", context.get("viewer"))
