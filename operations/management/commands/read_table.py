import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from msgspec.structs import asdict

from insurgency.files import read_input
from operations.features.setting_up.tribe_tables.grid import MAX_BYTES, Unreadable
from operations.features.setting_up.tribe_tables.reading import beyond_doubt, tables_in
from operations.features.setting_up.tribe_tables.roster import TribeFigures, crowding_notes


class Command(BaseCommand):
    help = "Print the tribe table in FILE as JSON. Notes on what was left out go to standard error."
    needs_database = False
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="Text, CSV or xlsx, or - for standard input.")
        parser.add_argument(
            "--all-rounds", action="store_true", help="print every round's table, not only the last"
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        source = "Standard input" if file == "-" else file
        try:
            reading = beyond_doubt(tables_in(read_input(file, MAX_BYTES + 1)))
        except OSError as error:
            raise CommandError(f"{source} cannot be read: {error.strerror}.", returncode=2) from error
        except Unreadable as trouble:
            raise CommandError(f"{source}: {trouble}", returncode=2) from trouble
        if reading.problems:
            raise CommandError(
                "\n".join(f"{source}: {problem}" for problem in reading.problems), returncode=2
            )
        if options["verbosity"]:
            for note in reading.notes + crowding_notes(reading.tribes):
                self.stderr.write(f"Note: {note}", style_func=str)
        if not options["all_rounds"]:
            return self.stdout.write(_listed(reading.tribes))
        rounds = [
            *((table.round, table.tribes) for table in reading.earlier),
            (reading.round, reading.tribes),
        ]
        tables = (
            f'{{"round": {json.dumps(number)}, "tribes": {_listed(tribes)}}}' for number, tribes in rounds
        )
        return self.stdout.write(f"[{', '.join(tables)}]")


def _listed(tribes: list[TribeFigures]) -> str:
    lines = ",".join(f"\n  {json.dumps(asdict(tribe), ensure_ascii=False)}" for tribe in tribes)
    return f"[{lines}\n]"
