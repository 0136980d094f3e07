from operations.cases.answers import Answer, odds_of
from operations.cases.command import CasesCommand
from operations.cases.reading import Case


class Command(CasesCommand):
    help = "Print the pools and exact chances of each plan in FILE, under the default rules."

    def answer(self, case: Case) -> Answer:
        return odds_of(case)
