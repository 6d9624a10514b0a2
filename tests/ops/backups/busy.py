"""A process that makes changes until it is told to stop, noting each commit."""

import itertools
import sys
import time
from pathlib import Path

import django

django.setup()

from django.utils import timezone  # noqa: E402

from agentlog.content import OPERATOR, Origin, statement  # noqa: E402
from agentlog.kinds import Kind  # noqa: E402
from athletes import startup  # noqa: E402
from athletes.models import Athlete  # noqa: E402
from athletes.transactions import atomic_for  # noqa: E402

startup.check()
athletes, stop = list(Athlete.objects.all()), Path(sys.argv[1])
for count, athlete in enumerate(itertools.cycle(athletes), start=1):
    if stop.exists():
        break
    with atomic_for(athlete, Origin(OPERATOR, "command", timezone.now())) as tx:
        night = athlete.wellness.get()
        night.values = {"hrv": night.values["hrv"] + 1}
        night.save()
        tx.log(Kind.ACCOUNT, statement("Counted."))
    print(count, flush=True)
    time.sleep(0.02)
