from django import template
from django.template import Context

from operations.features.advisors.solo.reading.games import (
    best_of_the_others,
    earlier_scores,
    solo_of,
    solo_scenarios,
)
from operations.features.advisors.solo.reading.sharing import challenge
from operations.features.advisors.solo.reading.sketching import mistake_map
from tribes.links import site_root

register = template.Library()
register.filter(site_root)
register.simple_tag(challenge)
register.simple_tag(solo_scenarios)
register.simple_tag(earlier_scores)
register.simple_tag(best_of_the_others)
register.inclusion_tag("solo/mistake_map.html")(mistake_map)

# A solo game can lose its score on these pages.
_SPOILING = ("autopilot", "correct", "undo-", "add-cell", "destroy-cell", "restore-cell", "at-the-table")


@register.simple_tag(takes_context=True)
def score_at_stake(context: Context) -> bool:
    scene, route = context.get("scene"), context["request"].resolver_match.url_name
    solo = solo_of(scene) if scene and route.startswith(_SPOILING) and scene.is_running else None
    return bool(solo and not solo.unscored)
