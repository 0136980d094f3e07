"""The commands of a round. Only a roll is answered in the open."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from insurgency.rules import Verdict
from operations.features.advisors.forecast.reading.length import end_in_sight
from operations.features.by_post.notices.discord import deadline_words
from operations.features.by_post.notices.discord_text import escape, fitted
from operations.features.by_post.notices.reading import campaign_in, linked_seat
from operations.features.by_post.order_text.lines import read_line
from operations.features.by_post.order_text.plans import read_plan
from operations.features.by_post.order_text.posts import bare
from operations.features.by_post.order_text.vocabulary import Meaning, Vocabulary, exactly, fold, split
from operations.features.missions.rolling import roll_dice
from operations.models import Phase
from operations.models.orders import WrittenOrder
from operations.play.executing import enter_mission
from operations.play.planning import mark_ready, replace_plan
from operations.play.requests import ask_for_phase
from operations.play.standing import give_orders
from operations.reading.endings import public_gauges
from operations.reading.options import idle_cells
from operations.reading.plans import OrderRow, by_habitat, open_plan, present_plan
from operations.reading.position import tribe_rows
from operations.reading.status import status_of
from operations.reading.team import Team
from operations.state import policy
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.models import Role
from tribes.names import local
from tribes.viewers import Viewer

from .answering import Note, Short, slash
from .asking import Answer, Asker
from .labels import unlabelled


def open_side(scene: Scene) -> Role:
    side = scene.viewer.side
    policy.own_orders(side).require(scene, scene.viewer)
    return side


def odds_words(success: str, risk: str) -> str:
    return f"{success} {_('success')}" + (f", {risk} {_('risk')}" if risk else "")


def _heading(scene: Scene) -> Iterator[str]:
    status = status_of(scene)
    title = f"{scene.campaign.name}: {_('Round %(number)s') % {'number': status.number}} · {status.phase}"
    yield from (f"**{escape(title)}**", escape(status.awaited))
    if status.deadline:
        yield deadline_words(status.deadline)
    if near := end_in_sight(scene):
        words = _(
            "For you alone: the end looks two rounds away, most likely “%(ending)s”. "
            "The play screen shows how to make the campaign last."
        )
        yield escape(words % {"ending": near.title})


@slash("status", gettext_noop("Where the round stands"))
def status(asker: Asker) -> Answer:
    here = campaign_in(asker.channels)
    scene = Scene(Viewer.unseated(here)) if here and not linked_seat(asker.user, here) else asker.scene()
    words = _("%(tribe)s: Insurgency %(insurgency)s (%(band)s), Population %(population)s")
    lines = []
    for row in tribe_rows(scene):
        about = vars(row) | {"tribe": local(row.habitat.name), "band": local(row.band.name)}
        cells = f" · {scene.names.cell_list(row.residents)}" if row.residents else ""
        lines.append(f"- {escape(words % about + cells)}")
    endings = [escape(gauge.words) for gauge in public_gauges(scene)]
    return Answer(fitted([*_heading(scene), *endings, *lines]))


def _line(scene: Scene, row: OrderRow) -> str:
    line, times = row.line, f" {row.mark}" * (row.count > 1)
    parts = [f"{line.title}{times} · {scene.names.tribe(line.order.habitat)}", line.crew]
    parts += [line.success and odds_words(line.success, line.risk), line.illegal or line.warning]
    parts += [
        _("Disinformation bonus") * line.order.disinformation,
        _("Every round") * line.standing,
        line.order.note and f"“{line.order.note}”",
    ]
    return f"- {escape(' — '.join(filter(None, parts)))}"


def _plan_lines(scene: Scene) -> Iterator[str]:
    side = scene.viewer.side
    yield from (_line(scene, row) for row in by_habitat(present_plan(scene, side)))
    if scene.phase.is_sealed:
        return
    plan = open_plan(scene, side)
    if left := plan.openings.left:
        yield f"{_('Ground left')}: {left.ground} · {_('Aerial left')}: {left.aerial}"
    elif idle := idle_cells(scene, plan.legal):
        cells = scene.names.cell_list(idle)
        yield escape(_("Without an order: %(cells)s.") % {"cells": cells})
    yield from map(escape, plan.stopped + plan.reminders)


def _team_lines(scene: Scene) -> Iterator[str]:
    team = Team(scene)
    if team.replaced:
        yield " ".join([*(each.words for each in team.replaced), _("/putback restores your choice.")])
    if team.is_voting and team.own_cells:
        yield _("You lead %(cells)s.") % {"cells": scene.names.cell_list(team.own_cells)}
    if idle := team.idle:
        yield _("Of your cells, these have no order: %(cells)s.") % {"cells": scene.names.cell_list(idle)}
    for new in team.unnamed:
        yield _("%(cell)s is new. You can name it with /lead.") % {"cell": new.name}
    for each in team.proposals:
        about = {"mission": f"{each.line.title} · {each.habitat}", "names": ", ".join(each.backers) or "—"}
        yield _("Proposed mission: %(mission)s. Votes: %(names)s") % about


def shown(asker: Asker, *first: str) -> Answer:
    """Show the plan. The team's lines come before it, so that a long plan does not push them out."""
    scene = asker.scene()
    return Answer(fitted([*first, *_heading(scene), *map(escape, _team_lines(scene)), *_plan_lines(scene)]))


@slash(
    "plan",
    gettext_noop("Your side's plan, for your eyes only"),
    text=gettext_noop("A whole new plan, with semicolons between the orders"),
)
def plan(asker: Asker, text: str = "") -> Answer:
    """A command's option holds only one line, so semicolons separate the orders."""
    if text:
        scene = asker.scene()
        side = open_side(scene)
        if ";" in text.partition(" //")[2]:
            raise Refused("unclear-note", _("It is unclear where the note ends. Give it with /order."))
        reading = read_plan(scene, side, text.replace(";", "\n"))
        replace_plan(scene.viewer.own_seat, scene.number, side, reading.orders())
        return shown(asker, *map(escape, reading.remarks))
    return shown(asker)


def _idle_of_tribe(scene: Scene, typed: str) -> str:
    """If the text names a tribe, return that tribe's idle cells. Otherwise return the text."""
    words = [fold(word) for word in split(typed)]
    length, meanings = Vocabulary(scene, Role.PLAYER).read(words, 0) if words else (0, set())
    if length != len(words) or [meaning.kind for meaning in meanings] != ["habitat"]:
        return typed
    (tribe,), homes = meanings, scene.position.cells
    idle = [key for key in idle_cells(scene, open_plan(scene, Role.PLAYER).legal) if homes[key] == tribe.key]
    if not idle:
        raise Refused("no-cell", _("%(tribe)s: this tribe has no idle cell."), tribe=typed)
    return " + ".join(exactly(Meaning("cell", key)) for key in idle)


@slash(
    "order",
    gettext_noop("Give an order in secret"),
    cells=gettext_noop("One cell, or several with + between. The GM leaves this out"),
    habitat=gettext_noop("Habitat"),
    operation=gettext_noop("Operation"),
    note=gettext_noop("Note"),
    separately=gettext_noop("Each cell on its own operation. A tribe's name then stands for its idle cells"),
    standing=gettext_noop("Repeat it every round. False ends that"),
)
def order(
    asker: Asker,
    cells: Short = "",
    habitat: Short = "",
    operation: Short = "",
    note: Note = "",
    separately: bool = False,
    standing: bool | None = None,
) -> Answer:
    """The new order replaces the one that these cells, or the Watchers in this habitat, had before."""
    scene = asker.scene()
    side = open_side(scene)
    if separately and side == Role.PLAYER:
        cells = _idle_of_tribe(scene, cells)
    given = read_order(scene, side, cells, habitat, operation, note)
    orders = tuple(given.apart() if separately else [given])
    give_orders(scene.viewer.own_seat, scene.number, side, orders, standing)
    return shown(asker)


def read_order(scene: Scene, side: Role, cells: str, habitat: str, operation: str, note: str) -> WrittenOrder:
    vocabulary = Vocabulary(scene, side)
    cells = unlabelled(scene, vocabulary, "cell", cells)
    habitat = unlabelled(scene, vocabulary, "habitat", habitat)
    operation = unlabelled(scene, vocabulary, "operation", operation)
    read = read_line(vocabulary, bare(f"{cells}: {operation}, {habitat}"))
    return WrittenOrder(read.type, read.habitat, read.cells, read.disinformation, read.scouting, note.strip())


@slash("ready", gettext_noop("Mark yourself ready"), ready=gettext_noop("False takes it back"))
def ready(asker: Asker, ready: bool = True) -> Answer:
    scene = asker.scene()
    mark_ready(scene.viewer.own_seat, scene.number, ready)
    return shown(asker, f"✓ {escape(_('You are ready.') if ready else _('You are not ready.'))}")


@slash(
    "roll",
    gettext_noop("Roll dice for all to see"),
    dice=gettext_noop("Such as 2d6 for the fence, a pool such as 3b 2s 1g, one of your skills, or push"),
)
def roll(asker: Asker, dice: Short) -> Answer:
    rolled = roll_dice(seat := asker.seat(), dice)
    if rolled.words:
        return Answer(fitted([escape(line) for line in rolled.words.splitlines()]), public=not rolled.secret)
    words = _("%(name)s rolls %(dice)s") % {"name": seat.name, "dice": rolled.notation}
    label = f" ({rolled.label})" if rolled.label else ""
    faces = " ".join(map(str, rolled.faces))
    return Answer(f"{escape(words + label)}: {faces} → **{rolled.total}**", public=not rolled.secret)


@slash(
    "next",
    gettext_noop("Roll unrest, enter the mission's outcome, or publish the report"),
    outcome=gettext_noop("How did it go?"),
)
def go_on(asker: Asker, outcome: Verdict | None = None) -> Answer:
    """Do whatever the round is waiting for from this seat, except sealing the plans."""
    scene = asker.scene()
    seat, step = scene.viewer.own_seat, scene.campaign.step
    if outcome:
        enter_mission(seat, step, outcome)
    elif scene.phase == Phase.MISSION and "enter-mission" in scene.actions:
        raise Refused("no-verdict", _("Say how the mission went, with the option “outcome”."))
    elif scene.phase in (Phase.PLANNING, Phase.MISSION):
        raise Refused("moved-on", status_of(scene).awaited)
    else:
        ask_for_phase(seat, scene.phase, step)
    return Answer(fitted(_heading(asker.scene())))
