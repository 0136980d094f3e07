"""Standing orders: when planning opens, each side's come back into its plan while they are legal."""

from msgspec.structs import replace

from operations.events.campaigns import GmSeatHandedOver
from operations.events.happening import Happening, read
from operations.events.phases import UnrestRolled
from operations.events.standing import NEW_GM, OrdersRepeated, Stop
from operations.models.orders import Draft, WrittenOrder, draft_model
from operations.state import policy
from operations.state.game import Game, acting
from operations.state.precedence import left_of
from tribes.models import Role, Seat
from tribes.viewers import Audience

from .planning import give_order, plan_changed
from .reviewing import drafts_of, operation_title, review_orders


def give_orders(
    seat: Seat, round_number: int, side: Role, orders: tuple[WrittenOrder, ...], standing: bool | None
) -> None:
    """Give all of the orders or none. With `standing` None, an unchanged order stays as it is."""
    with acting(seat, policy.own_orders(side), round_number):
        for order in orders:
            give_order(seat, round_number, side, order, standing)


def react(game: Game, happening: Happening) -> None:
    if isinstance(happening, UnrestRolled):
        _repeat(game, Role.PLAYER, Audience.PLAYERS)
        _repeat(game, Role.GM, Audience.GM)


def _repeat(game: Game, side: Role, audience: Audience) -> None:
    """After an undo the round has drafts already, and whatever a person made of them stays."""
    due, before = _due(game, side), _repeated_before(game, audience)
    if not (due or before):
        return
    model, present = draft_model(side), drafts_of(game, side)
    untouched = {draft.written: draft.pk for draft in present if draft.standing and draft.written in before}
    given = [draft.written for draft in present if draft.written not in untouched]
    overruled = [
        order
        for order in due
        if order in before - untouched.keys() or any(left_of(old, side, order) != old for old in given)
    ]
    wanted = {order: draft for order, draft in due.items() if order not in overruled}
    stopped = _stops(game, side, given, wanted)
    for stop in stopped:
        del wanted[stop.order]

    model.objects.filter(pk__in=untouched.values()).delete()
    last = plan_changed(game, side, edits=max(1, len(wanted)))
    for number, (order, draft) in enumerate(wanted.items(), last - len(wanted) + 1):
        # The copy keeps the author and the time, so that it is put away together with the original.
        draft.pk, draft.number, draft.version = None, number, number
        draft.round = game.round  # type: ignore[attr-defined]
        draft.say(order)
    model.objects.bulk_create(wanted.values())  # type: ignore[arg-type]
    # An order that a person has removed is listed too, so that it stays away after a further undo.
    if (repeated := (*wanted, *(order for order in overruled if order in before))) or stopped:
        game.record(OrdersRepeated(repeated, tuple(stopped)), audience)


def _due(game: Game, side: Role) -> dict[WrittenOrder, Draft]:
    """Return last round's standing orders, without the notes and bonuses that belonged to that round."""
    last_round = {"round__campaign": game.campaign, "round__number": game.number - 1, "standing": True}
    drafts = draft_model(side).objects.filter(**last_round)
    if side == Role.PLAYER:
        drafts = drafts.exclude(game.campaign.is_put_away("changed_at"))
    return {replace(draft.written, disinformation=False, scouting=False, note=""): draft for draft in drafts}


def _repeated_before(game: Game, audience: Audience) -> set[WrittenOrder]:
    """Return the orders that were repeated into this round before an undo."""
    event = game.events().filter(kind=OrdersRepeated.kind, round=game.number, audience=audience).last()
    repeated = event and read(event)
    return set(repeated.orders) if isinstance(repeated, OrdersRepeated) else set()


def _stops(
    game: Game, side: Role, given: list[WrittenOrder], wanted: dict[WrittenOrder, Draft]
) -> list[Stop]:
    handovers = game.events().filter(kind=GmSeatHandedOver.kind).values_list("at", flat=True)
    handed_over = handovers.last() if side == Role.PLAYER else None
    review = review_orders(game, side, [*given, *wanted])[len(given) :]
    stops = []
    for (order, draft), refusal in zip(wanted.items(), review, strict=True):
        title = operation_title(game, side, order)
        if refusal:
            stops.append(Stop(order, title, refusal.code, refusal.about))
        elif handed_over and handed_over > draft.changed_at:
            stops.append(Stop(order, title, NEW_GM))
    return stops
