"""Every write to a campaign goes through `play`: lock it, load it, record what happens, save once."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction
from django.db.models import Exists, F, Model, OuterRef, QuerySet, Subquery
from django.dispatch import Signal
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from insurgency.rules import Position, Ruleset
from operations.events.corrections import Undone
from operations.events.happening import GameState, Happening, columns
from operations.events.log import visible_events
from operations.events.phases import WatchersBroken, WatchersMended
from operations.models import Event, Round, WatcherForce
from tribes.errors import Refused
from tribes.models import Campaign, Role, Seat
from tribes.names import Names
from tribes.positions import load_position, save_position
from tribes.viewers import Audience, Viewer

from .policy import Action, audiences_of
from .repeats import save_receipt
from .situation import IS_WORKING, Situation

# This signal is sent for each new event after its service has finished, under the lock. See wiring.py.
happened = Signal()

_REVISIONS = {
    Audience.ALL: "public_revision",
    Audience.PLAYERS: "players_revision",
    Audience.GM: "gm_revision",
}
# A query costs more to compose than to run, so these are composed once, and one fetches several things.
_LOCKED = Campaign.objects.select_for_update()
_ROUNDS = Round.objects.select_related("edition").annotate(
    capacity=F("campaign__watcher_force__capacity"),
    is_working=IS_WORKING,
    has_gm=Exists(Seat.objects.filter(campaign=OuterRef("campaign"), role=Role.GM, left_at=None)),
    last_sequence=Subquery(
        Event.objects.filter(campaign=OuterRef("campaign")).reverse().values("sequence")[:1]
    ),
)


class Game(Situation):
    """A locked campaign with both sides' secrets. It is for services; pages get a `Scene`.

    A service changes the fields of `campaign` and `round` without saving them, as `finish` does that once.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.round: Round = (loaded := _ROUNDS.get(campaign=campaign, number=campaign.round_number))
        self.round.campaign = campaign
        self._campaign_as_loaded, self._round_as_loaded = _columns_of(campaign), _columns_of(self.round)
        self._capacity, self._last_sequence = loaded.capacity, loaded.last_sequence or 0
        # `had_gm` holds for the moment of locking and costs no query. That is enough for a phase, which
        # seats nobody. Whatever changes seats must ask `has_gm`.
        self.had_gm: bool = loaded.has_gm
        # While this is False, no phase is requested, and the database need not be asked.
        self.may_be_working: bool = loaded.is_working
        # The log names this person as the actor. The name is blank when the app acts by itself.
        self.actor = ""
        self._unsaved: list[Event] = []
        self._unannounced: deque[Happening] = deque()
        self._touched: set[Audience] = set()

    @cached_property
    def state(self) -> GameState:
        """The state is loaded on first use, since many services need no more than the round."""
        campaign, present = self.campaign, self.round
        position, edition = load_position(campaign), present.edition.number
        return GameState(
            present.number, self.phase, edition, position, self._capacity, campaign.ended, campaign.revealed
        )

    @property
    def _round(self) -> Round:
        return self.round

    @property
    def ruleset(self) -> Ruleset:
        return self.round.edition.ruleset

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def capacity(self) -> int:
        return self.state.capacity

    def names(self) -> Names:
        return Names(self.rules, list(self.campaign.cells.all()))

    @property
    def seats(self) -> list[Seat]:
        """A game's seats are read anew each time, as services change them."""
        return list(self.seat_rows())

    @property
    def is_working(self) -> bool:
        return self.may_be_working and super().is_working

    def seat_rows(self) -> QuerySet[Seat]:
        return self.campaign.seats.filter(left_at=None)

    def events(self) -> QuerySet[Event]:
        """Return the whole log, including what has just been recorded."""
        self._save_events()
        return Event.objects.filter(campaign=self.campaign)

    def events_for(self, seat: Seat) -> QuerySet[Event]:
        self._save_events()
        return visible_events(self.campaign, audiences_of(Viewer(self.campaign, Role(seat.role), seat, "")))

    def check(self, seat: Seat, action: Action, round_number: int | None = None) -> None:
        """The seat is checked as it is now, since it may have changed hands after the request came in."""
        present = next((each for each in self.seats if each.pk == seat.pk), None)
        if present is None or (present.role, present.account_id) != (seat.role, seat.account_id):
            raise Refused("seat-changed", _("Your seat at this table has changed."))
        action.require(self, Viewer.seated(present), round_number)

    def record(self, happening: Happening, audience: Audience | None = None) -> None:
        audience = audience or happening.audience
        if "state" in vars(self) or type(happening).apply is not Happening.apply:
            self.store(happening.apply(self.state))
        elif (phase := happening.next_phase()) and phase != self.phase:
            self.round.phase = phase
            self._take_a_step()
        event = Event(
            campaign=self.campaign,
            round=self.round.number,
            audience=audience,
            actor=self.actor,
            **columns(happening),
        )
        self._unsaved.append(event)
        if isinstance(happening, Undone):
            self._logs.clear()
        elif event.round in self._logs:
            self._logs[event.round].append((event.kind, event.data))
        self._unannounced.append(happening)
        self.touch(audience)

    def touch(self, audience: Audience) -> None:
        """Make this audience's open pages refresh. Touch no one who cannot see the change."""
        self._touched.add(audience)

    def store(self, new: GameState) -> None:
        """Save a new state. Apart from `record`, only call this to put back what a replay found."""
        old, campaign = self.state, self.campaign
        if new is old:
            return
        if new.position != old.position:
            save_position(campaign, old.position, new.position)
        if new.capacity != old.capacity:
            WatcherForce.objects.filter(campaign=campaign).update(capacity=new.capacity)
        edition = (
            self.round.edition if new.edition == old.edition else campaign.editions.get(number=new.edition)
        )
        if new.round != old.round:
            _save_changes(self.round, self._round_as_loaded)
            # The row is there already if this round was undone, and keeps its drafts.
            row = {"campaign": campaign, "number": new.round}
            self.round = Round.objects.filter(**row).first() or Round.objects.create(**row, edition=edition)
            self._round_as_loaded = _columns_of(self.round)
        self.round.phase, self.round.edition = new.phase, edition
        if (new.round, new.phase, new.ended) != (old.round, old.phase, old.ended):
            self._take_a_step()
        campaign.round_number, campaign.ended, campaign.revealed = new.round, new.ended, new.revealed
        self.state = new

    def _take_a_step(self) -> None:
        self.campaign.step += 1
        self.touch(Audience.ALL)

    def _save_events(self) -> None:
        if self._unsaved:
            for event in self._unsaved:
                event.sequence = self._last_sequence = self._last_sequence + 1
            Event.objects.bulk_create(self._unsaved)
            self._unsaved = []

    def finish(self) -> None:
        self.actor = ""
        while self._unannounced:
            happening = self._unannounced.popleft()
            happened.send(type(happening), game=self, happening=happening)
        self._save_events()
        for audience in self._touched & _REVISIONS.keys():
            setattr(self.campaign, _REVISIONS[audience], getattr(self.campaign, _REVISIONS[audience]) + 1)
        _save_changes(self.round, self._round_as_loaded)
        _save_changes(self.campaign, self._campaign_as_loaded)


def _columns_of(row: Model) -> dict[str, object]:
    """Lists are copied, so that a change made in place is noticed."""
    columns = ((field.attname, getattr(row, field.attname)) for field in row._meta.fields)
    return {name: list(value) if isinstance(value, list) else value for name, value in columns}


def _save_changes(row: Model, as_loaded: dict[str, object]) -> None:
    if changed := {name: now for name, then in as_loaded.items() if (now := getattr(row, name)) != then}:
        row._meta.base_manager.filter(pk=row.pk).update(**changed)


_playing: ContextVar[Game | None] = ContextVar("playing", default=None)


@contextmanager
def play(campaign_id: int, actor: str | Seat | None = None) -> Iterator[Game]:
    """Open a transaction under the campaign's lock, or join the one that is open for this campaign."""
    game = _playing.get()
    if game and game.campaign.pk == campaign_id:
        outer, game.actor = game.actor, game.actor if actor is None else str(actor)
        try:
            yield game
        finally:
            game.actor = outer
        return
    with transaction.atomic():
        game = Game(_LOCKED.get(pk=campaign_id))
        game.actor = str(actor or "")
        token = _playing.set(game)
        try:
            yield game
            game.finish()
            save_receipt()
        finally:
            _playing.reset(token)


@contextmanager
def acting(seat: Seat, action: Action, round_number: int | None = None) -> Iterator[Game]:
    """Yield the locked game, if the policy lets this seat take this action now."""
    with play(seat.campaign_id, seat) as game:
        game.check(seat, action, round_number)
        yield game


def tell_of_capacity(game: Game, before: int) -> None:
    """Announce that the Watchers broke or recovered. Call this after every change of Capacity."""
    if bool(before) != bool(game.capacity):
        game.record(WatchersMended() if game.capacity else WatchersBroken())
