from operations.features.checking.cases.answers import odds_of
from operations.management.cases import CasesCommand


class Command(CasesCommand):
    help = "Print the pools and exact chances of each plan in FILE, under the default rules."
    answer = staticmethod(odds_of)
