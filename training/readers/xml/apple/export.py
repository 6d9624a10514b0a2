"""From the text of an export to its days, workouts and warnings."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable

from training.readers.records import FileContents, UnreadableFile, UnrecognisedFile
from training.readers.xml.apple.days import days_of
from training.readers.xml.apple.nights import LONGEST_SLEEP_S
from training.readers.xml.apple.samples import Sample, Samples
from training.readers.xml.apple.scanning import time_of, wanted_records
from training.readers.xml.apple.workouts import Workouts
from training.readers.xml.text import CUT_SHORT
from training.readers.xml.values import number

MAX_CHARACTERS = 16 * 1024**3
MAX_RECORDS = 6_000_000
# A workout has a tag, and each of its intervals has about ten.
MAX_WORKOUT_TAGS = 1_000_000

ONLY_IN_BED = "The export has time in bed but no time asleep, so no sleep was imported."

# For each type: the measure, and its lowest and highest believable values.
_QUANTITIES = {
    "heartratevariabilitysdnn": ("hrv_sdnn", 1, 250),
    "heartratevariabilityrmssd": ("hrv", 1, 250),
    "restingheartrate": ("resting_hr", 20, 150),
}


def read_apple_health(text: Iterable[str]) -> FileContents:
    export, size = _Export(), 0
    for piece in text:
        export.scan(piece)
        size += len(piece)
        if size > MAX_CHARACTERS or export.records > MAX_RECORDS:
            raise UnreadableFile(
                f"This Apple Health export is beyond the limit of {MAX_CHARACTERS >> 30} GB or "
                f"{MAX_RECORDS:,} records of HRV, resting heart rate and sleep."
            )
        if export.workouts.tags > MAX_WORKOUT_TAGS:
            raise UnreadableFile(
                f"This Apple Health export is beyond the limit of {MAX_WORKOUT_TAGS:,} workouts "
                "and statistics of workouts."
            )
    export.dropped += export.workouts.dropped
    days, workouts, warnings = (
        days_of(export.samples),
        export.workouts.activities(),
        export.warnings(),
    )
    if not days and not workouts:
        refusal = UnrecognisedFile if export.whole and not export.dropped else UnreadableFile
        nothing = "This Apple Health export holds no HRV, resting heart rate, sleep or workout."
        raise refusal(" ".join([nothing, *warnings]))
    return FileContents("apple_health", workouts, days, warnings=warnings, skipped=export.dropped)


class _Export:
    def __init__(self) -> None:
        self.records = self.dropped = 0
        self.workouts = Workouts()
        self.whole = self._in_bed = self._slept = False
        self.samples: defaultdict[str, Samples] = defaultdict(Samples)

    def scan(self, text: str) -> None:
        self.workouts.scan(text)
        self.whole = self.whole or "</HealthData" in text
        for kind, attributes in wanted_records(text):
            self.records += 1
            if not self._take(kind, attributes):
                self.dropped += 1

    def warnings(self) -> list[str]:
        notes = {
            CUT_SHORT: not self.whole,
            f"Records left out for an impossible value or time: {self.dropped:,}.": self.dropped,
            ONLY_IN_BED: self._in_bed and not self._slept,
        }
        return [note for note, applies in notes.items() if applies]

    def _take(self, kind: str, attributes: dict[str, str]) -> bool:
        """False if the record cannot be believed."""
        start = time_of(attributes.get("startDate"))
        end = time_of(attributes.get("endDate")) or start
        if start is None or end is None:
            return False
        began, seconds = start.timestamp(), (end - start).total_seconds()
        offset = (end.utcoffset() or dt.timedelta()).total_seconds()
        value = attributes.get("value", "")
        if kind in _QUANTITIES:
            measure, lowest, highest = _QUANTITIES[kind]
            if not lowest <= (amount := number(value)) <= highest:
                return False
            # A resting rate spans its day, and can begin just before it or end just after.
            self.samples[measure].add(Sample(began + seconds / 2, offset, amount))
        elif not 0 <= seconds <= LONGEST_SLEEP_S:
            return False
        elif "Asleep" in value:
            self.samples["asleep"].add(Sample(began, offset, seconds))
            self._slept = True
        elif "Awake" in value:
            self.samples["awake"].add(Sample(began, offset, seconds))
        else:
            self._in_bed = True
        return True
