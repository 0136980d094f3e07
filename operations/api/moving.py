"""The calls that move a round on. Each answers with the campaign; a worker runs the phase a moment later."""

from typing import Annotated

from django.utils.translation import gettext as _
from ninja import Field, Router
from pydantic import AwareDatetime

from insurgency.rules import Verdict
from operations.features.by_post.deadlines import services as deadlines
from operations.models import Phase
from operations.play import spoken
from operations.play.executing import enter_mission
from operations.play.planning import mark_ready
from operations.play.requests import ask_for_phase
from operations.play.seeds import TypedFaces
from operations.reading import throws
from operations.state import policy
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.models import Role

from .campaigns import campaign_of
from .fields import Count, Note, Sent, examples
from .routing import route

router = Router(tags=["The round"])

Faces = dict[str, list[Annotated[int, Field(ge=1, le=6)]]]


class Stamp(Sent):
    model_config = examples({})

    round: Count | None = None
    revision: Count | None = Field(
        default=None, description="Of the plan. Refused if that has changed since."
    )


class Ready(Stamp):
    model_config = examples({"ready": True})

    ready: bool = True


class Step(Sent):
    model_config = examples({})

    step: Count | None = None
    faces: Faces | None = Field(
        default=None, description="Real dice by their labels. The error `dice-due` lists them."
    )


class Outcome(Step):
    model_config = examples({"verdict": "success", "note": "The fence is down."})

    verdict: Verdict = Field(description="`costly` is a success at a cost.")
    note: Note = ""


class Deadline(Sent):
    model_config = examples({"deadline": None})

    deadline: AwareDatetime | None = Field(description="Null lifts it.")


# These are the defaults for calls whose body may be left out.
NO_STEP, NO_STAMP, READY = Step(), Stamp(), Ready()


def _round(scene: Scene, sent: Stamp) -> int:
    return scene.number if sent.round is None else sent.round


def _step(scene: Scene, sent: Step) -> int:
    return scene.campaign.step if sent.step is None else sent.step


def _faces(
    scene: Scene, action: policy.Action, sent: Step, verdict: Verdict | None = None
) -> TypedFaces | None:
    """Return all the real dice that were sent, or refuse with a list of those that are due next."""
    action.require(scene, scene.viewer)
    typed = {label: tuple(faces) for label, faces in (sent.faces or {}).items()}
    if (due := throws.real_dice_due(scene, verdict)) is None:
        return typed or None
    stages, taken = throws.walk(
        due, lambda throw: faces if len(faces := typed.get(throw.label, ())) == throw.count else ()
    )
    if lacking := [throw for stage in stages for throw in stage if throw.label not in taken]:
        listed = [{"label": each.label, "count": each.count, "name": each.name} for each in lacking]
        words = _("This campaign rolls these dice by hand. Type in their faces.")
        raise Refused("dice-due", words).about(dice=listed)
    return taken


def _run(scene: Scene, phase: Phase, sent: Step) -> None:
    seat, step, faces = scene.viewer.own_seat, _step(scene, sent), None
    if phase in (Phase.INSURGENCY, Phase.EXECUTION) and step == scene.campaign.step:
        faces = _faces(scene, policy.RUN_PHASE[phase], sent)
    ask_for_phase(seat, phase, step, faces)


@route(router, "POST", "/unrest", then=campaign_of)
def roll_unrest(scene: Scene, sent: Step = NO_STEP) -> None:
    """Roll unrest, which opens planning."""
    _run(scene, Phase.INSURGENCY, sent)


@route(router, "POST", "/ready", then=campaign_of)
def ready(scene: Scene, sent: Ready = READY) -> None:
    """Mark this seat ready, or take that back. The last mark seals the plans."""
    try:
        mark_ready(scene.viewer.own_seat, _round(scene, sent), sent.ready, sent.revision)
    except Refused as refusal:
        # A repeat of the mark that sealed the plans is no error.
        if not (refusal.code == "sealed" and sent.ready and refusal.data["number"] == scene.number):
            raise


@route(router, "POST", "/call-time", then=campaign_of)
def call_time(scene: Scene, sent: Step = NO_STEP) -> None:
    """Seal both plans as last saved."""
    _run(scene, Phase.PLANNING, sent)


@route(router, "POST", "/execution", then=campaign_of)
def roll_operations(scene: Scene, sent: Step = NO_STEP) -> None:
    """Roll the operations. This is needed only with real dice, or after an undo."""
    _run(scene, Phase.EXECUTION, sent)


@route(router, "POST", "/outcome", then=campaign_of)
def enter_outcome(scene: Scene, sent: Outcome) -> None:
    """Say how the players' mission went."""
    faces = _faces(scene, policy.ENTER_MISSION, sent, sent.verdict)
    enter_mission(scene.viewer.own_seat, _step(scene, sent), sent.verdict, sent.note, faces)


@route(router, "POST", "/records", then=campaign_of)
def keep_records(scene: Scene, sent: Step = NO_STEP) -> None:
    """Publish the report, and open the next round."""
    _run(scene, Phase.RECORDS, sent)


@route(router, "POST", "/lock", then=campaign_of)
def lock_watchers(scene: Scene, sent: Stamp = NO_STAMP) -> None:
    """Lock the Watchers' plan, to take down a spoken or posted one."""
    revision = scene.plan_revision(Role.GM) if sent.revision is None else sent.revision
    spoken.lock_watchers(scene.viewer.own_seat, _round(scene, sent), revision)


@route(router, "POST", "/unlock", then=campaign_of)
def unlock_watchers(scene: Scene, sent: Stamp = NO_STAMP) -> None:
    """Undo the lock. The log tells everyone."""
    spoken.undo_lock(scene.viewer.own_seat, _round(scene, sent))


@route(router, "POST", "/show-plan", then=campaign_of)
def show_plan(scene: Scene, sent: Stamp = NO_STAMP) -> None:
    """A player agrees that the GM, whose plan is locked, may see the Resistance's."""
    spoken.show_plan(scene.viewer.own_seat, _round(scene, sent))


@route(router, "POST", "/resistance-ready", then=campaign_of)
def resistance_ready(scene: Scene, sent: Stamp = NO_STAMP) -> None:
    """The GM seals a plan that they have taken down."""
    revision = scene.plan_revision(Role.PLAYER) if sent.revision is None else sent.revision
    spoken.mark_resistance_ready(scene.viewer.own_seat, _round(scene, sent), revision)


@route(router, "PUT", "/deadline", then=campaign_of)
def set_deadline(scene: Scene, sent: Deadline) -> None:
    """Set, move or lift this round's deadline."""
    deadlines.set_deadline(scene.viewer.own_seat, scene.number, sent.deadline)


@route(router, "POST", "/pause", then=campaign_of)
def pause(scene: Scene) -> None:
    """Stop the clock. The time that is left is kept."""
    deadlines.pause(scene.viewer.own_seat)


@route(router, "POST", "/resume", then=campaign_of)
def resume(scene: Scene) -> None:
    """Start the clock again."""
    deadlines.start_the_clock(scene.viewer.own_seat)
