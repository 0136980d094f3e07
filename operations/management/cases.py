import json
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from insurgency.rules import DEFAULT_RULESET, Refusal
from operations.events.refusals import explain
from operations.features.checking.cases.answers import Answer
from operations.features.checking.cases.document import BadFile, load
from operations.features.checking.cases.reading import Case
from tribes.names import Names


class CasesCommand(BaseCommand):
    """Reads a file of cases and prints one JSON list, with a line for each case."""

    needs_database = False
    requires_system_checks = []
    # This raises `Refusal` if the rules do not allow the case.
    answer: Callable[[Case], Answer]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="A JSON list of cases, or - for standard input.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            cases = load(file, list[Case])
        except BadFile as error:
            raise CommandError(
                f"{'Standard input' if file == '-' else file} {error}", returncode=2
            ) from error
        lines = ",".join(f"\n  {json.dumps(self._answer_or_refusal(case))}" for case in cases)
        self.stdout.write(f"[{lines}\n]")

    def _answer_or_refusal(self, case: Case) -> Answer:
        try:
            return self.answer(case)
        except Refusal as refusal:
            return {"refused": refusal.code, "message": explain(refusal, Names(DEFAULT_RULESET.rules, []))}
