"""How a message words the range that a value is outside."""

import pytest

from training.readers.tables.cells import BadCell
from training.readers.tables.durations import duration
from training.readers.tables.numbers import Quantity
from training.readers.vendors.measures import METRES, time_in


@pytest.mark.parametrize(
    ("quantity", "span"),
    [
        (time_in("s").quantity, "0 to 28 days"),
        (METRES.quantity, r"0 to [\d,]+ km"),
        (duration("minutes", 0, 1440), "0 to 24 hours"),
        (Quantity(0.1, 2_500_000), "0.1 to 2,500,000"),
    ],
)
def test_a_range_reads_as_a_person_would_say_it(quantity, span):
    with pytest.raises(BadCell, match=f"is outside {span}$"):
        quantity.checked(1e12)
