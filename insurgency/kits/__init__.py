"""Rules for playing out a mission at the table, as pure as the game's own."""
