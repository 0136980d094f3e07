from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from insurgency.paths import PACKAGE, ROOT, TEMPLATES
from insurgency.translation import audit
from insurgency.translation.catalogues import LOCALE
from insurgency.translation.extraction import messages_under

SOURCE = [PACKAGE, ROOT / "tribes", ROOT / "operations", TEMPLATES]


class Command(BaseCommand):
    help = "Print, as .po entries, the messages that lack a sound German translation. Exits 1 if any do."
    needs_database = False
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="look only under these")
        parser.add_argument(
            "--unused", action="store_true", help="list the entries that nothing uses instead"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        paths: list[Path] = options["paths"]
        for path in paths:
            if not path.exists():
                raise CommandError(f"There is no {path}.", returncode=2)
        if options["unused"] and paths:
            raise CommandError("--unused has to look at all the source, so it takes no paths.", returncode=2)
        messages = messages_under([path.resolve() for path in paths] or SOURCE)
        check = audit.unused if options["unused"] else audit.untranslated
        findings = list(check(messages, LOCALE / "de"))
        for entry in findings:
            self.stdout.write(entry.__unicode__(wrapwidth=0) + "\n")
        if findings:
            raise CommandError(f"{'Unused' if options['unused'] else 'To translate'}: {len(findings)}")
