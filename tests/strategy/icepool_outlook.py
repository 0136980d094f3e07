"""The outlook's questions, put to icepool."""

from fractions import Fraction

import icepool

from insurgency.rules import odds


def any_face(dice):
    return (dice @ (icepool.d6 == 6)) > 0 if dice else icepool.Die([False])


def effect(rules, order, value):
    rolls = [effect.roll for effect in rules.repertoire[order.type].effects if effect.value == value]
    return rolls[0].dice @ icepool.d6 + rolls[0].bonus if rolls else None


def icepool_outlook(rules, position, orders):
    """Cells lost, damage, and each tribe's Insurgency afterwards."""
    lost = damage = icepool.Die([0])
    insurgency = {key: icepool.Die([tribe.insurgency]) for key, tribe in position.tribes.items()}
    for order in orders:
        chances = odds(rules, position, order)
        success = any_face(chances.pool.dice)
        for danger in chances.dangers:
            lost += any_face(danger.dice).if_else(len(danger.cells), 0)
        if (capacity := effect(rules, order, "capacity")) is not None:
            damage -= success.if_else(capacity, 0)
        if (stir := effect(rules, order, "insurgency")) is not None:
            insurgency[order.habitat] += success.if_else(stir, 0)
    return lost, damage, insurgency


def chances_of(die):
    return {value: Fraction(weight, die.denominator()) for value, weight in die.items() if weight}
