"""Everything that can be done on the mission page, in the order that it is offered."""

from . import armour, checks, combat, concealment, frames, scene, strikes

ACTIONS = {
    action.name: action
    for module in (strikes, combat, checks, concealment, armour, frames, scene)
    for action in module.actions
}
