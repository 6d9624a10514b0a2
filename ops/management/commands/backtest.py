from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone

from agents.feedback import backtests
from agents.feedback.rules.backtest import Summary, backtest, summarise
from agents.readiness.inputs.policies import choices_of
from agents.readiness.rules import sensitivity
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import SIGNALS
from athletes.models import Athlete
from ops.management import base, console

NUMBERS = {name: value for name, value in vars(Policy()).items() if isinstance(value, int | float)}
WORDS = {"style": list(sensitivity.BY_STYLE), "experience": list(sensitivity.BY_EXPERIENCE)}


class Command(base.Command):
    help = "Make the call for every day of an athlete's history, without writing anything."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--set",
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help="a style, an experience or a cut-off from docs/science.md to try instead",
        )

    def run(self, options: Namespace) -> None:
        athlete = base.find_athlete(options.name)
        policy, today = _policy(athlete, options.set), athlete.day_at(timezone.now())
        spans = backtests.spans_of(athlete, today, up_to_today=True)
        days = backtest(backtests.history_of(athlete, spans), policy)
        summary = summarise(days)
        document = {
            "days": [
                {"date": day.date.isoformat(), "verdict": day.verdict, "tipped": day.tipped}
                for day in days
            ],
            "summary": {
                "days": summary.days,
                "verdicts": summary.verdicts,
                "signals": summary.signals,
                "illnesses": [
                    {"date": each.date.isoformat(), "before": [day.verdict for day in each.before]}
                    for each in summary.illnesses
                ],
            },
        }
        self.emit(document, _lines(summary))


def _policy(athlete: Athlete, pairs: list[str]) -> Policy:
    given = {key.strip(): text.strip() for key, _, text in (pair.partition("=") for pair in pairs)}
    words = {key: given.pop(key) for key in WORDS if key in given}
    for key, text in words.items():
        if text not in WORDS[key]:
            raise CommandError(f"{key} must be one of {', '.join(WORDS[key])}, not {text!r}.")
    numbers: dict[str, Any] = {key: _number(key, text) for key, text in given.items()}
    # As on the page: a style starts afresh, and a dial carries the cut-offs on its scale.
    choices = choices_of(athlete)
    choices = replace(choices, style=words["style"], tuning={}) if "style" in words else choices
    dials = {key: value for key, value in numbers.items() if key in sensitivity.CUT_OFFS}
    choices = replace(choices, tuning={**choices.tuning, **dials})
    policy = sensitivity.policy_for(words.get("experience", athlete.experience), choices)
    return replace(policy, **numbers)


def _number(key: str, text: str) -> float:
    if key not in NUMBERS:
        raise CommandError(f"There is no setting {key!r}. Use {', '.join([*WORDS, *NUMBERS])}.")
    is_whole = Policy.__annotations__[key] is int
    try:
        value = int(text) if is_whole else console.number(text.replace("−", "-"))
    except ValueError:
        wanted = "a whole number" if is_whole else "a number"
        raise CommandError(f"{key} needs {wanted}, as in --set {key}={NUMBERS[key]}.") from None
    if is_whole and value < 1:
        raise CommandError(f"{key} must be at least 1.")
    return value


def _lines(summary: Summary) -> Iterator[str]:
    if not summary.days:
        yield "There is no history to test yet."
        return
    verdicts = ", ".join(f"{days} {verdict}" for verdict, days in summary.verdicts.items())
    yield f"{summary.days} days: {verdicts}."
    for key, days in summary.signals.items():
        yield f"{SIGNALS[key].label} tipped {days} ({days / summary.days:.1%})."
    for onset in summary.illnesses:
        yield f"Ill from {onset.date}, after {', '.join(day.verdict for day in onset.before)}."
