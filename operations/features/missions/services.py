"""Actions are applied to the table as it is under the lock, so people who act at once lose nothing."""

from collections.abc import Mapping
from typing import Any, cast

from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from insurgency.rules import Dice, Refusal
from operations.play.seeds import round_dice
from operations.state import policy
from operations.state.game import acting
from tribes.errors import Refused
from tribes.models import Seat
from tribes.viewers import Audience, Viewer

from .actions import ACTIONS
from .actions.base import Actor, KitAction
from .actions.pools import quick_roller
from .forms import ActionForm
from .happenings import MissionSecret, MissionStepUndone
from .step import Step
from .table import table_of
from .typed import TypedDice
from .words.refusals import refusal_words

MAX_STEPS = 3000


class Invalid(Refused):
    """The action's form has errors, which a page also shows at their fields."""

    def __init__(self, form: ActionForm, code: str = "invalid") -> None:
        super().__init__(code, " ".join(form.faults))
        self.form = form


def act(
    seat: Seat, name: str, key: str, sent: Mapping[str, Any], seen: int | None = None, typed: bool = False
) -> Step:
    """Perform an action. Nothing has changed if it raises `Refused` or `DiceDue`.

    `seen` is the length of the log on the sender's page.
    """
    action = ACTIONS[name]
    with acting(seat, policy.PLAY_MISSION) as game:
        actor = Actor.of(game, seat, key, sent.get("item", ""))
        if reason := action.why_not(actor):
            raise Refused("not-your-unit", reason)
        if seen is not None and not action.has_form and _is_overtaken(actor, action, seen):
            raise Refused("stale", _("Something has happened meanwhile. Look at the log, then try again."))
        if actor.table.seen >= MAX_STEPS:
            raise Refused(
                "too-many-steps", _("A round's mission log can have up to %(limit)s steps."), limit=MAX_STEPS
            )
        form = action.form(actor, sent)
        if not form.is_valid():
            raise Invalid(form)
        by_hand = TypedDice(sent, auto_id=True)
        # The round's dice are fetched only when first rolled, since most steps need none.
        step = Step(actor.table, by_hand if typed else cast(Dice, SimpleLazyObject(lambda: round_dice(game))))
        try:
            step.shown = action.perform(step, actor, form) or key
        except Refusal as refusal:
            if form.blame(refusal, reason := refusal_words(refusal, actor.table.units)):
                raise Invalid(form, refusal.code) from None
            raise Refused(refusal.code, reason) from None
        by_hand.require_all()
        by_hand.require_no_more()
        step.recorded = step.events(typed=bool(by_hand.fields))
        for event in step.recorded:
            game.record(event)
        return step


def act_with_defaults(seat: Seat, name: str, key: str, given: Mapping[str, Any]) -> None:
    """Perform an action for a program, which sends only the fields that differ from the form's defaults."""
    with acting(seat, policy.PLAY_MISSION) as game:
        if (action := ACTIONS.get(name)) is None or not action.records:
            raise Refused("invalid", _("There is no such action."))
        actor = Actor.of(game, seat, key, str(given.get("item", "")))
        defaults = dict(given) if action.why_not(actor) else action.defaults(actor)
        if unknown := given.keys() - {"item", *defaults}:
            raise Refused("invalid", _("This action has no field %(name)s."), name=min(unknown))
        shown = {f"initial-{field}": value for field, value in defaults.items()}
        act(seat, name, key, {**defaults, **shown, **given})


def _is_overtaken(actor: Actor, action: KitAction, seen: int) -> bool:
    """A button with no form refers to the roll or hit that its page showed, which may have changed."""
    since = [record for record in actor.table.log if not record.secret][seen:]
    roller = actor.key if action.needs_unit else quick_roller(actor)
    rollers = {note.about.get("roller") for record in since for note in record.notes}
    undone = any(isinstance(record.happening, MissionStepUndone) for record in since)
    return undone or (action.rank == "push" and roller in rollers)


def choose_dice(seat: Seat, real: bool) -> None:
    with acting(seat, policy.PLAY_MISSION) as game:
        game.seat_rows().filter(pk=seat.pk).update(real_dice=real)


def undo_step(seat: Seat, length: int | None) -> None:
    """`length` is the log's length on the sender's page, so that no unseen step is taken back."""
    with acting(seat, policy.UNDO_MISSION_STEP) as game:
        table = table_of(game.events(), game.number)
        if length != (len(table.log) if policy.READ_GM_SECRETS(Viewer.seated(seat)) else table.seen):
            raise Refused(
                "stale",
                _("Something has happened meanwhile. Look at the log, then take it back if you wish."),
            )
        if table.last_step is None:
            raise Refused("nothing-to-undo", _("There is no step to take back."))
        last = table.last_step.happening
        if not isinstance(last, MissionSecret) or last.paired:
            game.record(MissionStepUndone())
        if isinstance(last, MissionSecret):
            game.record(MissionStepUndone(), Audience.GM)
