from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from operations.features.exports.posts import FORMATS, post_of
from operations.management.arguments import find_campaign, whole_number
from operations.reading.report import RoundReport, reported_rounds
from operations.state.scene import Scene
from tribes.models.campaigns import MAX_ROUND
from tribes.viewers import Viewer


class Command(BaseCommand):
    help = "Print the players' version of a round's report, for a forum or a chat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN", help="the number in the campaign's address")
        parser.add_argument(
            "--round", type=whole_number(1, MAX_ROUND), metavar="N", help="default: the last with a report"
        )
        parser.add_argument("--format", choices=list(FORMATS), default="markdown")
        parser.add_argument("--language", choices=[code for code, _name in settings.LANGUAGES], default="en")

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = find_campaign(options["campaign"])
        scene = Scene(Viewer.unseated(campaign))
        if not (reported := reported_rounds(scene)):
            raise CommandError(f"Campaign {campaign.pk} has no report yet.", returncode=2)
        number = options["round"] or reported[-1]
        with translation.override(options["language"]):
            sheet = RoundReport(scene, number)
            if sheet.changes is None:
                raise CommandError(
                    f"Round {number} has no report. Campaign {campaign.pk} has reports for rounds "
                    f"{reported[0]} to {reported[-1]}.",
                    returncode=2,
                )
            self.stdout.write(FORMATS[options["format"]](post_of(scene, sheet, sheet.changes)), ending="")
