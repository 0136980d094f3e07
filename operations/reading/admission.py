from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from operations.state import policy
from operations.state.scene import Scene
from operations.state.secrets import has_secrets
from tribes.models import Role


def unvouched_teammates(scene: Scene) -> str:
    """Name a player's teammates, for as long as anyone can become one without being let in."""
    viewer, campaign = scene.viewer, scene.campaign
    if not policy.READ_PLAYERS_SECRETS(viewer) or not scene.has_gm or campaign.sandbox or campaign.ended:
        return ""
    players = {seat.pk: seat for seat in scene.seats_of(Role.PLAYER)}
    # The page reads the open plan anyway, and an order in it saves the search for other secrets.
    if scene.in_planning and not campaign.put_away and any(d.changed_by_id in players for d in scene.drafts):
        return ""
    teammates = [seat.name for seat in players.values() if seat.account_id and seat != viewer.seat]
    return get_text_list(teammates, _("and")) if teammates and not has_secrets(scene) else ""
