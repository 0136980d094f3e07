import msgspec
from django import template
from django.template import Context
from django.utils.translation import gettext as _

from insurgency.rules import Position
from operations.features.setting_up.houserules.reading.rulesets import rules_in_editing
from operations.models.orders import WrittenOrder
from operations.reading.admission import unvouched_teammates
from operations.reading.folding import fold
from operations.reading.status import Status, status_of
from operations.state import policy
from operations.state.scene import Scene
from operations.web.navigation import STORY, ShownLink, place_of, shown_links
from tribes.describe import RESULTS, result_of
from tribes.models import Campaign, Seat
from tribes.names import Names, local
from tribes.viewers import Viewer

register = template.Library()
register.filter(result_of)
register.filter("local", local)
register.filter("fold", fold)
register.filter(place_of)
register.simple_tag(rules_in_editing)
register.simple_tag(unvouched_teammates)


@register.filter
def may(viewer: Viewer | None, name: str) -> bool:
    """Say whether this viewer has a sight, or may ever take an action. `scene.actions` says when."""
    rule = policy.SIGHTS.get(name) or policy.ACTIONS[name]
    return isinstance(viewer, Viewer) and rule(viewer)


@register.filter
def on_autopilot(who: Seat | Viewer, campaign: Campaign) -> bool:
    return campaign.on_autopilot(who.role)


@register.simple_tag(takes_context=True)
def round_status(context: Context) -> Status:
    if (screen := context.get("screen")) and screen.plays_itself:
        # The status must not give away the next round or the game's end before the result is told.
        return Status(screen.telling.report.number, _("Result"), "")
    return status_of(context.get("scene") or Scene(context["viewer"]))


@register.simple_tag(takes_context=True)
def story_links(context: Context) -> list[ShownLink]:
    return shown_links(context["viewer"], STORY, context["request"].resolver_match.url_name)


@register.filter
def removal(order: WrittenOrder) -> str:
    """Return the JSON of the change that takes this order out of the plan."""
    return msgspec.json.encode({"remove": [order]}).decode()


@register.filter
def cell_name(key: str, names: Names) -> str:
    return names.cell(key)


@register.filter
def is_veteran(key: str, scene: Scene) -> bool:
    cell = scene.names.find_cell(key)
    return cell is not None and cell.is_veteran(scene.number)


@register.filter
def cell_list(keys: tuple[str, ...], names: Names) -> str:
    return names.cell_list(keys)


@register.filter
def operation_name(key: str, names: Names) -> str:
    return names.operation(key)


@register.filter
def homes(cells: tuple[str, ...], position: Position) -> str:
    return ",".join(position.cells.get(cell) or "" for cell in cells)


@register.filter
def tribe_name(key: str, names: Names) -> str:
    return names.tribe(key)


@register.filter
def habitat(key: str, names: Names) -> object:
    return names.habitats.get(key)


@register.filter
def item(mapping: dict[str, object], key: str) -> object:
    return mapping.get(key, "")


@register.filter
def result_name(result: str) -> str:
    return str(RESULTS[result])
