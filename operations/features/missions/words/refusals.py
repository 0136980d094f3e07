"""The words for a kit's refusals. Only whoever acts for the unit is shown them."""

from django.utils.translation import gettext_lazy as _

from insurgency.rules import Refusal
from operations.features.missions.pieces import Unit, named

from .terms import Words

REFUSALS: Words = {
    "no-such-unit": _("That unit has left the scene."),
    "name-taken": _("The name %(name)s is taken."),
    "item-gone": _("%(name)s was renamed or taken off the sheet meanwhile. Open it afresh."),
    "nothing-to-roll": _("Name at least one die, as in 2d6+1."),
    "open-roll": _("This is rolled in the open. Only a GM's plain dice and quick pools can be secret."),
    "secret-comes-last": _("Write “secret” after all the dice and modifiers."),
    "too-many": _("There can be up to %(most)s of these."),
    "above-its-maximum": _("%(value)s is above its maximum of %(most)s."),
    "zero-by-hand": _("HP and Structure cannot rest at 0. Deal the damage, or mark the unit as destroyed."),
    "needs-target": _("Choose a target."),
    "destroyed": _("%(unit)s is destroyed."),
    # Pools
    "broken": _("A broken character cannot roll. Enter their recovery first."),
    "empty-pool": _("A roll needs at least one die."),
    "no-roll-to-push": _("There is no roll to push. A roll is pushed once, before the next."),
    "opposed-in-secret": _("The other side of an opposed roll is rolled in the open."),
    "no-feral-points": _("No Feral Points are left."),
    "too-many-skills": _("A group can have up to %(most)s skills, of up to %(longest)s characters each."),
    # Checks
    "heroic-push": _("A Heroic check cannot be pushed."),
    "nothing-to-push": _("Only a check that has just failed can be pushed, and only once."),
    "nothing-changed": _("This has just failed. Push it, or try again once the circumstances have changed."),
    "only-responds": _("In a narrative scene the enemy only responds, and rolls no checks."),
    # Turns
    "narrative": _("The scene is narrative. Turns begin when an encounter is started."),
    "already-fighting": _("The encounter has begun already."),
    "round-by-turns": _("In an encounter the round ends by itself, when every unit has acted."),
    "nobody-to-fight": _("Add a unit first."),
    "not-its-turn": _("It is not the turn of %(unit)s."),
    "turn-under-way": _("%(unit)s has yet to end its turn."),
    "has-acted": _("%(unit)s has had its turn in this round."),
    "other-side": _("The sides take turns, and the other side is next."),
    "part-owed": _("%(unit)s must first give up what its damage has cost."),
    "nothing-owed": _("That is not a part that has to be given up."),
    "hit-waiting": _("%(unit)s has yet to take a hit or Brace."),
    "no-hit": _("No hit is waiting for %(unit)s."),
    "no-full-action": _("A turn has one full action or two quick ones, and too much of it is spent."),
    "no-quick-action": _("This turn's actions are spent. Overcharging gives one more quick action."),
    "same-quick-action": _("The two quick actions must differ, unless one comes from overcharging."),
    "overcharged": _("A mech can overcharge once a turn."),
    "reeling": _("After Brace, a turn has one quick action and nothing else."),
    "stunned": _("%(unit)s is Stunned, and can neither move, act nor react."),
    # Reactions
    "no-turn": _("A reaction needs someone's turn to react to."),
    "braced": _("%(unit)s has braced, and cannot react until its next turn ends."),
    "grappling": _("%(unit)s is in a grapple."),
    "reacted-this-turn": _("%(unit)s has reacted in this turn already."),
    "reacted-this-round": _("%(unit)s has used this reaction in this round already."),
    "no-trigger": _("Overwatch needs a hostile that starts to move in its own turn."),
    "disengaged": _("%(unit)s has disengaged, and provokes no reactions."),
    # Movement
    "immobilized": _("%(unit)s is Immobilized."),
    "slowed": _("%(unit)s is Slowed, and has only its normal move."),
    "no-move-left": _("No movement is left in this turn."),
    "too-far": _("That is too far. Spaces left: %(most)s."),
    "not-hostile": _("%(unit)s is on the same side."),
    "not-an-ally": _("Only an ally can be willing, and %(unit)s is hostile."),
    "not-prone": _("%(unit)s is not Prone."),
    "not-hidden": _("%(unit)s is not Hidden."),
    "engaged": _("%(unit)s is Engaged, and cannot hide."),
    "no-cover": _("Hiding needs enough cover, or being Invisible."),
    # Attacks
    "no-sight": _("This needs line of sight."),
    "target-hidden": _("%(unit)s is Hidden, so only an area effect can reach it."),
    "beyond-range": _("The target is beyond the weapon's Range of %(most)s."),
    "beyond-threat": _("The target is beyond the weapon's Threat of %(most)s."),
    "beyond-sensors": _("The target is beyond Sensors of %(most)s."),
    "not-adjacent": _("The target must be adjacent."),
    "too-large": _("%(unit)s is too large to ram."),
    "no-lock": _("%(unit)s has no Lock On to spend."),
    "no-weapon": _("%(name)s is not a working weapon."),
    "no-system": _("%(name)s is not a working system for this."),
    "one-target": _("Only an area effect can have several targets, and each only once."),
    "superheavy": _("A superheavy weapon fires only as a Barrage of its own."),
    "no-volley": _("A further weapon can only follow a Skirmish, Barrage or Overwatch at once."),
    "fired-already": _("%(name)s has fired in this action already."),
    "no-further-weapon": _("Only an auxiliary weapon on a mount that has fired can still follow."),
    "no-bonus-damage": _("An auxiliary weapon that fires along gets no bonus damage."),
    "holds-nobody": _("%(unit)s has begun no grapple."),
    "not-held": _("Nobody has grappled %(unit)s."),
    "full-tech-only": _("This option takes all of Full Tech."),
    "no-second-option": _("A second option can only follow Full Tech at once."),
    "no-repairs": _("No Repairs are left."),
    "needs-boost": _("%(name)s needs a Boost first. The normal move does not count."),
    "too-late-for-protocols": _("Protocols switch only at the start of a turn."),
    # Concealment
    "top-speed": _("A unit at top speed cannot hide."),
    "no-terrain": _("A unit must touch terrain to hide."),
    "no-smoke": _("No smoke is left."),
    "smoke-too-far": _("The cloud must be within %(most)s″."),
    "no-searchlight": _("This unit has no searchlight."),
    "not-night": _("A searchlight works only at night."),
    # Armour
    "too-many-slots": _("Most slots for one hit: %(most)s."),
    "tier-too-high": _("That armour is of tier %(tier)s, and its wearer only of tier %(own)s."),
    "highest-level": _("%(most)s is the highest level."),
    "thresholds-reversed": _("The Severe threshold cannot be below the Major one."),
}


def refusal_words(refusal: Refusal, units: dict[str, Unit]) -> str:
    return REFUSALS[refusal.code] % named(refusal.about, units)
