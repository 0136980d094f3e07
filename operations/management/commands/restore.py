from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from insurgency.host import backups, database

from ...mending.restoring import after_restore


class Command(BaseCommand):
    help = "Replace the SQLite database with a backup. With no file, list the backups."
    # The database may be the very thing that is broken.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="a path, or the name of a listed backup")

    def handle(self, *args: Any, **options: Any) -> None:
        file: Path | None = options["file"]
        if file is None:
            backups.database_file()  # Points a host on PostgreSQL to pg_dump.
            found = sorted(backups.folder().glob("*.sqlite3"), key=lambda path: path.stat().st_mtime)
            self.stdout.write("\n".join(map(str, found)) or f"There are no backups in {backups.folder()}.")
            return
        if not file.exists() and (backups.folder() / file).exists():
            file = backups.folder() / file
        database.make_data_folder()
        replaced = backups.restore(file)
        database.prepare()
        after_restore()
        self.stdout.write(f"Restored {file}")
        if replaced:
            self.stdout.write(f"The database as it was a moment ago is kept in {replaced}")
