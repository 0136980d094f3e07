"""Rules for scenes at the table, as pure as the game's own. docs/reference/kits.md has our rulings."""

from typing import Literal

Kit = Literal["pool", "combat", "concealment", "armour"]
