"""What every campaign page needs: its scene, its status and its links."""

from django import template
from django.template import Context

from operations.reading.folding import fold
from operations.reading.status import Status, status_of
from operations.state.scene import Scene
from operations.web.navigation import Place, ShownLink, links_for
from tribes.names import Names, local

register = template.Library()
register.filter("local", local)
register.filter("fold", fold)


@register.simple_tag(takes_context=True)
def round_status(context: Context) -> Status:
    return status_of(context.get("scene") or Scene(context["viewer"]))


@register.simple_tag(takes_context=True)
def links(context: Context, place: Place) -> list[ShownLink]:
    match = context["request"].resolver_match
    return links_for(context["viewer"], place, match.url_name if match else None)


@register.filter
def cell_name(key: str, names: Names) -> str:
    return names.cell(key)


@register.filter
def cell_list(keys: tuple[str, ...], names: Names) -> str:
    return names.cell_list(keys)


@register.filter
def operation_name(key: str, names: Names) -> str:
    return names.operation(key)


@register.filter
def habitat(key: str, names: Names) -> object:
    return names.habitats.get(key)


@register.filter
def item(mapping: dict[str, object], key: str) -> object:
    return mapping.get(key, "")
