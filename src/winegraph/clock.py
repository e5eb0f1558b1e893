"""The date, from one place, so that tests can fix it."""

from datetime import date


def today() -> date:
    return date.today()
