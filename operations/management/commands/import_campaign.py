import json
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from insurgency.files import read_input
from insurgency.host.address import site_url
from operations.features.safekeeping.archive.files import read
from operations.features.safekeeping.archive.importing import importing
from operations.play.invitations import DEFAULT_LIFETIME, invitation_path, link_to_seat
from tribes.errors import Refused


class Command(BaseCommand):
    help = "Make a new campaign from an archive, and print a link for each seat by which to claim it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the archive, or - for standard input")
        parser.add_argument(
            "--json", action="store_true", help='print {"campaign": ID}, and the links on standard error'
        )
        parser.add_argument(
            "--same-dice",
            action="store_true",
            help="keep the archive's seeds: for an exact move, with no play since the export",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["file"]
        try:
            content = read_input(name)
        except OSError as error:
            raise CommandError(f"Cannot read {name}: {error.strerror}.", returncode=2) from None
        try:
            with importing(read(content), options["same_dice"]) as campaign:
                links = {seat: link_to_seat(seat) for seat in campaign.seats.filter(left_at=None)}
        except Refused as refusal:
            raise CommandError(f"{refusal}\nNothing was imported.") from None
        hint = "" if settings.PUBLIC_URL else "If `serve` shows another address or port, use that one. "
        lines = [
            f"Imported as campaign {campaign.pk}, at {campaign.get_absolute_url()}. "
            f"{hint}Each link claims one seat, and lasts {DEFAULT_LIFETIME.days} days:",
            *(
                f"  {seat.role:<10} {_printable(seat.name):<20} {site_url()}{invitation_path(link)}"
                for seat, link in links.items()
            ),
        ]
        if campaign.clock_held:
            lines.append("The clock is held. Whoever runs the table starts it on the campaign's page.")
        if options["json"]:
            self.stdout.write(json.dumps({"campaign": campaign.pk}))
        (self.stderr if options["json"] else self.stdout).write("\n".join(lines), style_func=str)


def _printable(name: str) -> str:
    """Replaces control characters, by which a name from a file could steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)
