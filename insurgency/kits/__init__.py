"""Rules for scenes at the table, as pure as the game's own. Ids such as L7 are those of docs/kits.md."""

from typing import Literal

Kit = Literal["pool", "combat", "concealment", "armour"]
