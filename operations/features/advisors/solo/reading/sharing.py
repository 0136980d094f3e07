from django.urls import reverse
from django.utils.translation import gettext as _

from operations.features.advisors.solo.happenings import SoloScored
from tribes.links import is_local

from .games import Solo


def challenge(site_root: str, solo: Solo, scored: SoloScored | None) -> str:
    """Word a message with the game's link and its score, so that friends can compare their results."""
    link = f"{site_root}{reverse('shared-game')}?seed={solo.code}"
    if is_local(link):
        # Such a link would lead the friend to their own computer.
        link = _("Enter the seed %(code)s under “Play a friend's game”.") % {"code": solo.code}
    facts = ["Insurgency", solo.started.title]
    if not scored:
        return f"{' · '.join(facts)}\n{link}"
    facts += [f"{scored.total} {_('points')}", *solo.marks]
    return f"{' · '.join(facts)}\n{_('Can you beat that?')} {link}"
