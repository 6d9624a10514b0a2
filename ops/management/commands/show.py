from argparse import ArgumentParser, Namespace

from django.utils import timezone

from agents.ability.estimates_document import ability_of
from agents.planning.plan_check import check_plan
from agents.planning.plan_check_document import document_of
from ops.management import base, documents
from ops.management.tables import table

SUBJECTS = {
    "activities": documents.activities,
    "wellness": documents.wellness_days,
    "fitness": documents.fitness,
    "plan": documents.planned,
    "workouts": documents.workouts,
    "busy": documents.busy_times,
    "log": documents.log,
}


class Command(base.Command):
    help = "Print an athlete's data, oldest first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("subject", choices=[*SUBJECTS, "ability", "findings"])

    def run(self, options: Namespace) -> None:
        athlete = base.find_athlete(options.name)
        today = athlete.day_at(timezone.now())
        if options.subject == "ability":
            document = ability_of(athlete, today)
            self.emit(document, documents.ability_tables(document))
        elif options.subject == "findings":
            document = document_of(check_plan(athlete, today))
            rows = [
                {"date": each["date"], "finding": each["text"]} for each in document["findings"]
            ]
            self.emit(document, [*table(rows), *document["assumed"]])
        else:
            rows = SUBJECTS[options.subject](athlete, today)
            self.emit(rows, table(rows))
