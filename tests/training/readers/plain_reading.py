"""The plain reader by itself, without the vendors' layouts that an import tries first."""

import datetime as dt

from training.readers.plain import read_plain_table
from training.readers.plain.header import EXPECTED, is_header
from training.readers.plans.options import NO_OPTIONS
from training.readers.tables.layout import read_table
from training.readers.tables.report import Report


def read_plain_csv(data):
    report = Report()
    table = read_table(data, report, is_header=is_header, expected=EXPECTED)
    return read_plain_table(table, report, NO_OPTIONS, dt.date(2026, 3, 2))
