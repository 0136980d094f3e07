"""Why the advisors chose an order, in a line."""

from collections.abc import Callable, Sequence

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from insurgency.rules import Order, Position, Ruleset, WatcherOrder, odds
from insurgency.strategy.advisor import Decision
from insurgency.strategy.aims import Aim
from insurgency.strategy.comparing import Comparison
from insurgency.strategy.measure import Gain, Merit
from insurgency.strategy.past import Past
from insurgency.strategy.watcher_advisor import WatcherAdvisor, WatcherMerit
from insurgency.strategy.watcher_aims import Fear
from tribes.figures import percent, signed
from tribes.names import Names

# A lesser gain is named too if it brings this share of the greatest.
WORTH_A_WORD = 0.4


def game_plan(asked: Aim, decision: Decision, merits: list[Merit]) -> list[str]:
    """Explain a plan that is not what its aim would lead one to expect."""
    remarks = []
    if asked != "grow" and 2 * sum(merit.gains["recruit"] > 0 for merit in merits) > len(merits):
        remarks.append(_("Cells come first: each one founded now works for the rest of the game."))
    elif merits and decision.aim != asked:
        remarks.append(_("An uprising is within reach, so the advisor plays for it."))
    if merits and not decision.worths.lost_cell:
        remarks.append(_("This is the last round, so no cell needs to be spared for later."))
    return remarks


def reason_for(
    merit: Merit, temptation: Comparison | None, decision: Decision, plan: Sequence[Order], names: Names
) -> str:
    """Say what an order brings, what favours it, and why an order that promises more is worse."""
    ranked = sorted(merit.gains, key=lambda gain: -merit.gains[gain])[:2]
    named = [gain for gain in ranked if merit.gains[gain] >= WORTH_A_WORD * merit.gains[merit.main_gain]]
    words = [_gain(gain, merit, names, decision.position) for gain in named]
    words += _advantages(merit, names, decision.position)[:2]
    words += _why_not_at_home(merit.order, decision, plan, names)
    if temptation:
        rival = temptation.worse[0].order
        about = {"operation": names.operation(rival.type), "tribe": names.tribe(rival.habitat)}
        words += [_("This beats %(operation)s (%(tribe)s).") % about, why_better(temptation, decision)]
    return " ".join(words)


def _why_not_at_home(order: Order, decision: Decision, plan: Sequence[Order], names: Names) -> list[str]:
    """Explain why a cell takes the risk of a journey to recruit, if its own tribe lacks the room."""
    home, *other_homes = {decision.position.cells[cell] for cell in order.cells}
    if not names.operations[order.type].recruits or other_homes or home is None or home == order.habitat:
        return []
    room = decision.ledger().room[home]
    if room <= 0:
        return [_("The cell's own tribe is full.")]
    if sum(each.habitat == home and names.operations[each.type].recruits for each in plan) >= room:
        return [_("In the cell's own tribe, other orders already recruit for every free place.")]
    return []


def why_costly(comparison: Comparison, decision: Decision) -> str:
    """Word what was wrong with a decision, for a player who looks back on it."""
    words = [why_better(comparison, decision)]
    if comparison.worse and not any(merit.chance for merit in comparison.worse):
        words.insert(0, _("What you played had no success dice, so it could not succeed."))
    if comparison.ground(decision) == "recruit":
        words.append(_("Each new cell means one more order in every later round."))
    return " ".join(words)


def why_better(comparison: Comparison, decision: Decision) -> str:
    """Word the ground on which the better orders lead, with the figures of both choices."""
    one_cell = len(comparison.cells) == 1
    match ground := comparison.ground(decision):
        case "risk" if one_cell:
            words = _("This way the risk of losing the cell is %(better)s instead of %(worse)s.")
            return _with_figures(words, comparison.cells_lost, percent)
        case "risk":
            words = _("This way %(better)s cells are lost on average instead of %(worse)s.")
            return _with_figures(words, comparison.cells_lost, _decimal)
        case "recruit" if one_cell:
            words = _("This way the chance of a new cell is %(better)s instead of %(worse)s.")
            return _with_figures(words, comparison.amounts(ground), percent)
        case "recruit" | "damage" | "insurgency":
            words = {
                "recruit": _("This way %(better)s cells are founded on average instead of %(worse)s."),
                "damage": _(
                    "This way the Watchers lose %(better)s Capacity on average instead of %(worse)s."
                ),
                "insurgency": _("This way Insurgency rises by %(better)s on average instead of %(worse)s."),
            }[ground]
            return _with_figures(words, comparison.amounts(ground), _decimal)
    return {
        "scouting": _("This way scouting is more likely to bring extra dice next round."),
        "disinformation": _("This way Disinformation is more likely to bring extra dice next round."),
        "residents": _("More cells live here to use the scouting."),
        "harm": _("This way the tribes come to less harm."),
        "needed": _("The uprising needs this tribe, and can do without more Insurgency in the other."),
        "surprise": _("The Watchers tend to wait where the Resistance was busiest the round before."),
    }[ground]


def _decimal(amount: float) -> str:
    return floatformat(amount, -1 if amount == 0 else 1)


def _with_figures(words: str, figures: tuple[float, float], shown: Callable[[float], str]) -> str:
    return words % {"better": shown(figures[0]), "worse": shown(figures[1])}


def _gain(gain: Gain, merit: Merit, names: Names, position: Position) -> str:
    if gain == "damage":
        words = _("Takes %(amount)s Capacity from the Watchers on average.")
        return words % {"amount": _decimal(merit.amounts[gain])}
    if gain == "insurgency":
        return _("Adds %(amount)s Insurgency on average.") % {"amount": _decimal(merit.amounts[gain])}
    if gain == "recruit":
        return _("This tribe has room for another cell, which means one more order in every later round.")
    if gain == "scouting":
        count = sum(home == merit.order.habitat for home in position.cells.values())
        return ngettext(
            "%(count)s cell lives here, and can use the extra dice next round.",
            "%(count)s cells live here, and can use the extra dice next round.",
            count,
        ) % {"count": count}
    return _("Wins %(dice)s dice for an operation next round.") % {
        "dice": signed(names.rules.disinformation_dice)
    }


def _advantages(merit: Merit, names: Names, position: Position) -> list[str]:
    order, rules = merit.order, names.rules
    chances = odds(rules, position, order)
    pool, at_home = chances.pool, all(position.cells[cell] == order.habitat for cell in order.cells)
    mood = _("The tribe's mood adds dice: %(dice)s.") % {"dice": signed(pool.band)}
    home_is_safest = rules.danger_at_home < min(rules.danger_next_door, rules.danger_far_away)
    found = (
        (pool.joint > 0, _("Working together adds dice.")),
        (pool.disinformation > 0, _("The Disinformation bonus goes here.")),
        (pool.scouting > 0, _("Last round's scouting helps.")),
        (pool.band > 0, mood),
        (not chances.dangers, _("This cell is never lost, so it can go anywhere.")),
        (chances.dangers and not chances.risk, _("No cell is at risk.")),
        (at_home and chances.risk and home_is_safest, _("The risk is lower at home than on a journey.")),
    )
    return [words for holds, words in found if holds]


def watcher_reasons(
    ruleset: Ruleset, position: Position, capacity: int, past: Past
) -> dict[WatcherOrder, str]:
    options = WatcherAdvisor(ruleset).options(position, capacity, past)
    return {merit.order: watcher_reason(merit, position, past) for merit in options}


def watcher_reason(merit: WatcherMerit, position: Position, past: Past) -> str:
    about = {"clue": _clue(merit, position, past), "amount": floatformat(merit.amount, 1)}
    if merit.gain == "cells" and merit.amount < 1:
        words = _("%(clue)s: this has about a %(chance)s%% chance to cost them a cell or a recruit.")
        return words % (about | {"chance": str(max(5, min(95, 5 * round(20 * merit.amount))))})
    return {
        "cells": _("%(clue)s: this should cost them %(amount)s cells or recruits."),
        "calm": _("%(clue)s: this should keep Insurgency %(amount)s lower."),
        "capacity": _("%(clue)s: this should save or regain %(amount)s Capacity."),
        "population": _("%(clue)s: this should take %(amount)s Population."),
    }[merit.gain] % about


def _clue(merit: WatcherMerit, position: Position, past: Past) -> str:
    """Return the first true clue that bears on the order's gain."""
    habitat = merit.order.habitat
    visits = [any(order.habitat == habitat for order in plan) for plan in past.plans]
    counts = {
        "visits": sum(visits),
        "rounds": len(visits),
        "count": sum(home == habitat for home in position.cells.values()),
    }
    residents = ngettext("%(count)s cell lives here", "%(count)s cells live here", counts["count"])
    clues = (
        (merit.gain == "population", _("The valley is close to emptying")),
        (merit.mends, _("Every point of Capacity buys time")),
        (merit.gain == "calm" and merit.pivotal, _("An uprising would need this tribe")),
        (habitat in position.scouted, _("The Resistance has just scouted here")),
        (sum(visits) > 1, _("The Resistance worked here in %(visits)s of the last %(rounds)s rounds")),
        (any(visits[:1]), _("The Resistance worked here last round")),
        (counts["count"], residents),
        (merit.gain == "calm", _("A calmer tribe gives the Resistance fewer dice")),
        (True, _("Cells from elsewhere may well come here")),
    )
    return next(words for holds, words in clues if holds) % counts


def fear_in_words(fear: Fear) -> str:
    return {
        "growth": _("The Resistance is still building up, and has not shown which way it means to win."),
        "uprising": _("By its last plans, the Resistance is playing for an uprising."),
        "broken": _("By its last plans, the Resistance is out to break the Watchers."),
    }[fear]
