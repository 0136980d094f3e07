"""The GM edits a draft of the house rules, and adopts it as the next edition."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import Ruleset, settle
from insurgency.rules.checks import reached_already
from insurgency.rules.editions import take_up
from insurgency.rules.endings import facts_of
from insurgency.rules.merging import merge
from insurgency.rules.ruleset import MAX_CELLS
from operations.models import RulesetDraft
from operations.play.opening import take_up_ruleset
from operations.state import policy
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Edition, Seat
from tribes.viewers import Audience

from .checking import playable, refuse_problems
from .differences import differences, public_differences, watcher_differences
from .happenings import RulesAdopted, WatcherRulesAdopted
from .listings import LISTINGS
from .reading.rulesets import adopted_ruleset, draft_ruleset, first_round_affected

MAX_EDITIONS = 1000

Change = Callable[[Ruleset], Ruleset]


class Overtaken(Refused):
    """The same value was changed elsewhere. `present` is the ruleset with that change."""

    def __init__(self, shown: Ruleset, present: Ruleset) -> None:
        words = _("The rules were changed elsewhere meanwhile: %(changes)s Save again to let yours count.")
        changes = " ".join(f"{str(each).rstrip('.')}." for each in differences(shown, present)[:10])
        super().__init__("overtaken", words, changes=changes)
        self.present = present


def edit_draft(seat: Seat, change: Change, shown: Ruleset | None = None, told: Ruleset | None = None) -> None:
    """Apply `change`, which was made to the ruleset `shown`, and keep whatever else has changed since.

    The change overwrites a newer value only if the GM was `told` of the ruleset that has it.
    """
    with acting(seat, policy.EDIT_RULES) as game:
        adopted = adopted_ruleset(game.campaign)
        present = draft_ruleset(game.campaign) or adopted
        shown = shown or present
        merged = merge(shown, playable(change(shown)), present) if shown != present else None
        if merged and merged.clashed and told != present:
            raise Overtaken(shown, present)
        draft = as_draft(adopted, merged.ruleset if merged else change(present))
        if draft == adopted:
            RulesetDraft.objects.filter(campaign=game.campaign).delete()
        else:
            RulesetDraft.objects.update_or_create(
                campaign=game.campaign, defaults={"text": Edition.write(draft)}
            )
        game.touch(Audience.GM)


def as_draft(old: Ruleset, new: Ruleset) -> Ruleset:
    """Make `new` playable, keep the entries of `old` that it lacks, and drop changes with no effect."""
    for listing in LISTINGS:
        new = listing.keep_missing(new, old)
    new = playable(new)
    # Reordered neighbours change nothing, but adopting them would announce a secret change beside them.
    return Ruleset(
        new.rules if public_differences(old.rules, new.rules) else old.rules,
        new.watchers if watcher_differences(old.watchers, new.watchers, new.rules) else old.watchers,
    )


def discard_draft(seat: Seat) -> None:
    with acting(seat, policy.EDIT_RULES) as game:
        RulesetDraft.objects.filter(campaign=game.campaign).delete()
        game.touch(Audience.GM)


def adopt_draft(seat: Seat) -> int | None:
    with acting(seat, policy.ADOPT_RULES) as game:
        new = draft_ruleset(game.campaign)
        if new is None:
            return None
        newest = game.campaign.editions.latest("number")
        _require_room(game, newest.number, new)
        _require_open_endings(game, newest.ruleset, new)
        game.campaign.editions.create(number=newest.number + 1, text=Edition.write(new))
        RulesetDraft.objects.filter(campaign=game.campaign).delete()
        old, number = newest.ruleset, first_round_affected(game.phase, game.number)
        if new.rules != old.rules:
            game.record(RulesAdopted(number, old.rules, new.rules))
        if new.watchers != old.watchers:
            game.record(WatcherRulesAdopted(number, old.watchers, new.watchers))
        take_up_ruleset(game)
        return number


def _require_room(game: Game, editions: int, new: Ruleset) -> None:
    if editions >= MAX_EDITIONS:
        raise Refused(
            "too-many-editions", _("A campaign can change its rules %(limit)s times."), limit=MAX_EDITIONS - 1
        )
    before, after = (
        sum(1 for home in position.cells.values() if home)
        for position in (game.position, settle(new.rules, game.position))
    )
    if after > max(before, MAX_CELLS):
        words = _("With the new tribes there would be %(cells)s cells, and the limit is %(limit)s.")
        raise Refused("too-many-cells", words, cells=after, limit=MAX_CELLS)


def _require_open_endings(game: Game, old: Ruleset, new: Ruleset) -> None:
    """A new ending must not be reached already. An ending that was adopted earlier may be."""
    position, capacity = take_up(game.ruleset, new, game.position, game.capacity, game.is_unplayed)
    course = replace(game.course, rounds_played=first_round_affected(game.phase, game.number) - 1)
    fresh = [ending for ending in new.endings if ending not in old.endings]
    refuse_problems(list(reached_already(fresh, facts_of(new, position, capacity, course))))
