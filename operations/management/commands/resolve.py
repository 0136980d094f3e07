from operations.features.checking.cases.answers import result_of
from operations.management.cases import CasesCommand


class Command(CasesCommand):
    help = "Resolve each round in FILE with the dice that it gives, under the default rules."
    answer = staticmethod(result_of)
