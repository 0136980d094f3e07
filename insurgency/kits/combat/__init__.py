"""Mech combat. Each action is a function on a `Bout`, which is thrown away if the action is refused."""
