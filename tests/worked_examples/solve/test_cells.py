"""Random dates, times and amounts, spelled by the standard library and read back."""

import random
from datetime import datetime, timedelta

import pytest

from worked_examples.solve.cells import read_moment, read_quantity

DATES = {
    "dmy": ["%d/%m/%Y", "%d.%m.%y", "%Y-%m-%d", "%d %b %Y", "%B %d, %Y"],
    "mdy": ["%m/%d/%Y", "%m-%d-%y", "%Y/%m/%d", "%d %B %Y", "%b %d %Y"],
}


@pytest.mark.parametrize("order", DATES)
def test_every_hour_of_a_day_in_every_spelling(order):
    rng = random.Random(0)
    for hour in range(24):
        day = datetime(2000, 1, 1) + timedelta(rng.randrange(9000))
        moment = day.replace(hour=hour, minute=rng.randrange(60), second=rng.randrange(60))
        for date in DATES[order]:
            assert read_moment(f"{day:{date}}", order) == day
            for clock in "%H:%M:%S", "%I:%M:%S %p", "%I:%M:%S%p":
                assert read_moment(f"{moment:{date} {clock}}", order) == moment


@pytest.mark.parametrize("mark", ".,")
def test_amounts_in_every_spelling(mark):
    rng = random.Random(0)
    for _ in range(200):
        amount = round(rng.uniform(-1, 1) * 10 ** rng.randint(0, 7), 2)
        digits = format(abs(amount), rng.choice([",.2f", ".2f"]))
        digits = digits.translate(str.maketrans(".,", ",.")) if mark == "," else digits
        shape, unit = rng.choice([("{}{}", ""), ("{}${}", "$"), ("${}{}", "$"), ("{}{} kg", "kg")])
        sign = rng.choice("-\N{MINUS SIGN}") if amount < 0 else ""
        assert read_quantity(shape.format(sign, digits), mark) == (amount, unit)
