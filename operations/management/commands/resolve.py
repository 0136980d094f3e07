from operations.cases.answers import Answer, result_of
from operations.cases.command import CasesCommand
from operations.cases.reading import Case


class Command(CasesCommand):
    help = "Resolve each round in FILE with the dice that it gives, under the default rules."

    def answer(self, case: Case) -> Answer:
        return result_of(case)
