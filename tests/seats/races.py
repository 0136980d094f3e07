from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from tribes.errors import Refused


def at_once(service, arguments):
    """Call the service with each argument at the same moment, and return the refusals."""
    start = Barrier(len(arguments))

    def attempt(argument):
        try:
            connection.ensure_connection()
            start.wait(timeout=30)
            service(argument)
        except Refused as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return [refusal for refusal in pool.map(attempt, arguments) if refusal]
