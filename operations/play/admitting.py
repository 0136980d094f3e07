"""The one rule for newcomers: the Resistance's secrets pass only from a player to a player.

A newcomer who may not see them yet has a spectator's seat that is marked as `waiting`. No page, API call,
chat reply or export therefore needs a check of its own. Where no player is left to ask, the secrets are
put away, and the newcomer starts without them.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from operations.events.admission import MAX_SPANS, NewcomerLetIn, PlanPutAway, SecretsPutAway, Span
from operations.events.log import every
from operations.models import Move, Proposal
from operations.state import policy
from operations.state.game import Game, acting
from operations.state.secrets import has_secrets
from tribes.errors import Refused
from tribes.models import Role, Seat

from .handover import first_unsealed_round
from .moves import clear_marks
from .planning import plan_changed, replace_plan
from .seats import announce, vacate


def must_wait(game: Game, name: str, knows_until: datetime | None, own: Seat | None) -> bool:
    """Decide how a newcomer joins the Resistance, and start it afresh if there is nobody to ask.

    `knows_until` is the moment up to which they, or whoever made their link, know the secrets anyway.
    `own` is the unclaimed seat that they are taking, if any.
    """
    if not has_secrets(game, knows_until):
        return False
    if any(seat != own for seat in game.seats_of(Role.PLAYER)):
        return True
    start_afresh(game, name)
    return False


def let_in(player: Seat, number: int) -> None:
    with acting(player, policy.LET_IN) as game:
        if newcomer := _waiting(game, number):
            game.record(NewcomerLetIn(player.name, newcomer.name))
            _seat_as_player(game, newcomer)


def turn_away(player: Seat, number: int) -> None:
    with acting(player, policy.LET_IN) as game:
        if newcomer := _waiting(game, number):
            vacate(game, newcomer, "removed")


def let_in_afresh(gm: Seat, number: int) -> None:
    with acting(gm, policy.LET_IN_AFRESH) as game:
        if newcomer := _waiting(game, number):
            start_afresh(game, newcomer.name)
            _seat_as_player(game, newcomer)


def _waiting(game: Game, number: int) -> Seat | None:
    """Return the waiting seat, or None if it was let in already, as happens on a double tap."""
    seat = game.seat_rows().filter(number=number).first()
    if seat is None:
        raise Refused("no-such-seat", _("That person no longer sits at this table."))
    return seat if seat.waiting else None


def _seat_as_player(game: Game, newcomer: Seat) -> None:
    newcomer.role, newcomer.waiting = Role.PLAYER, False
    newcomer.save(update_fields=["role", "waiting"])
    # Whoever joined from a Discord channel goes on playing there.
    newcomer.keys.filter(revoked_at=None).update(role=Role.PLAYER)
    announce(game, newcomer, "joined")


def start_afresh(game: Game, name: str) -> None:
    """Put away all that the Resistance has written so far."""
    put_away(game, SecretsPutAway(name, ((None, timezone.now()),)))


def hand_back(game: Game, seat: Seat, spans: Sequence[object], since: datetime) -> None:
    """Give a returning holder back the secrets that they had at `since`, when `spans` were put away.

    Whoever has joined the Resistance meanwhile was not let in by them, and so has to ask again.
    """
    meanwhile = game.seat_rows().filter(role=Role.PLAYER, account__isnull=False).exclude(pk=seat.pk)
    meanwhile.update(role=Role.SPECTATOR, waiting=True, ready=False)
    plans = every(game.events().filter(at__gte=since), PlanPutAway)
    hidden = (*msgspec.convert(spans, tuple[Span, ...]), (since, timezone.now()))
    if len(hidden) > MAX_SPANS:
        hidden = ((hidden[0][0], hidden[1][1]), *hidden[2:])
    put_away(game, SecretsPutAway(seat.name, hidden, returning=True))
    if plan := next((plan for plan in plans if plan.round == game.number), None):
        # The round may have been sealed since, or a correction have made an order illegal.
        with suppress(Refused):
            replace_plan(seat, plan.round, Role.PLAYER, plan.orders)


def put_away(game: Game, happening: SecretsPutAway) -> None:
    campaign = game.campaign
    campaign.put_away = _as_stored(happening)
    game.record(happening)
    # Raising the counter makes open pages fetch the discussion again.
    campaign.players_talk += 1
    # A plan that the GM has been shown is no secret, and stays.
    unsealed = game.number + 1 if game.is_shown else first_unsealed_round(game.number, game.phase)
    for open_round in campaign.rounds.filter(number__gte=unsealed):
        drafts = open_round.operations.filter(campaign.is_put_away("changed_at"))
        # An empty plan is recorded too, so that the first plan put away after a seat was lost is its
        # holder's.
        game.record(PlanPutAway(open_round.number, tuple(draft.written for draft in drafts)))
        drafts.delete()
    # Votes and replaced orders tell of the plans, and an undo could reopen any round's.
    for model in (Proposal, Move):
        model._default_manager.filter(round__campaign=campaign).delete()
    if game.in_planning:
        plan_changed(game, Role.PLAYER)
        clear_marks(game, Role.PLAYER)


def _as_stored(happening: SecretsPutAway) -> list[list[str | None]]:
    return [[moment.isoformat() if moment else None for moment in span] for span in happening.spans]


def recall_put_away(game: Game) -> None:
    """Work out from an imported campaign's log which secrets are put away."""
    if happenings := every(game.events(), SecretsPutAway):
        game.campaign.put_away = _as_stored(happenings[-1])
