"""Everything that can be done on the mission page, in the order that it is offered."""

from . import armour, characters, checks, combat, concealment, frames, pools, scene, strikes

ACTIONS = {
    action.name: action
    for module in (pools, characters, strikes, combat, checks, concealment, armour, frames, scene)
    for action in module.actions
}
