import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from insurgency.host import backups, database
from operations.features.safekeeping.restoring.services import restore

UNKNOWN = """\
There is no readable record of who has had access since this backup, for: {names}.
Their public links, invitations and Discord channels are closed, and their players are signed out.
Seats, passwords and mail addresses are those of the backup. Have each GM look over the seats, and have
anyone who changed a password or an address since then change it again."""


class Command(BaseCommand):
    help = "Take play back to a backup. Passwords, seats and links stay. With no file, list the backups."
    # A restore must work when the database is the very thing that is broken.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="a path, the name of a listed backup, or - for standard input"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        file: Path | None = options["file"]
        if file is None:
            found = sorted(backups.existing(), key=lambda path: path.stat().st_mtime)
            self.stdout.write("\n".join(map(str, found)) or f"There are no backups in {backups.folder()}.")
            return
        if not file.exists() and (backups.folder() / file).exists():
            file = backups.folder() / file
        database.make_data_folder()
        restored = restore(sys.stdin.buffer if file == Path("-") else file)
        self.stdout.write(f"Restored {file}")
        if restored.unknown:
            self.stdout.write(UNKNOWN.format(names=", ".join(restored.unknown)))
        if restored.replaced:
            self.stdout.write(f"The database as it was a moment ago is kept in {restored.replaced}")
