"""What the three XML formats share: encodings, loose syntax, limits and refusals."""

import gzip
import io
import random

import pytest

from tests.training.readers.xml_reading import START, only_activity, read
from tests.xml_writers import DECLARATION, apple_health, gpx, tcx
from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.xml import activities, elements, laps, points, read_xml, text
from training.readers.xml.text import is_xml

NAME = "Côte d’Azur"
TEXT = gpx(START, seconds=20, name=NAME).decode()
SAMPLES = {
    "tcx": tcx(START, seconds=6),
    "gpx": gpx(START, seconds=6),
    "apple": apple_health(START.date(), days=2),
}
SAVED = {
    "byte order mark": TEXT.encode("utf-8-sig"),
    "mark and undeclared prefix": TEXT.replace("xmlns:gpxtpx", "other").encode("utf-8-sig"),
    "spaces first": f"          \r\n{TEXT}".encode(),
    "no declaration": TEXT.removeprefix(DECLARATION).encode(),
    "comment first": TEXT.replace("<gpx ", "<!-- <b> made --><gpx ").encode(),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 with no mark": TEXT.encode("utf-16-be"),
    "Windows, undeclared": TEXT.encode("cp1252"),
    "Windows, declared": TEXT.replace("UTF-8", "windows-1250").encode("cp1250"),
    "UTF-8, declared as another": TEXT.replace("UTF-8", "ISO-8859-1").encode(),
    "control characters": TEXT.replace("<trk>", "<trk>\x0b").encode() + bytes(50),
    "bare ampersand": TEXT.replace("<trk>", "<trk><desc>Up & down&nbsp;</desc>").encode(),
    "references": TEXT.replace("ô", "&#244;").encode(),
    "CDATA": TEXT.replace(NAME, f"<![CDATA[{NAME}]]>").encode(),
}


class Trickle:
    """A stream that cannot seek, and gives less than it is asked for."""

    def __init__(self, data):
        self.source = io.BytesIO(data)

    def read(self, size):
        return self.source.read(min(size, 999))


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(form):
    contents = read(SAVED[form])

    (ride,) = contents.activities
    assert is_xml(SAVED[form])
    assert (ride.name, ride.start, contents.warnings) == (NAME, START, [])
    assert ride.streams.heart_rate.tolist() == [140] * 20


@pytest.mark.parametrize("data", [b"", b"date,load\n", b'{"a": "<b>"}', b"<5,2\n", b"\x0e\x10.FIT"])
def test_other_formats_are_not_taken_for_xml(data):
    assert not is_xml(data)
    with pytest.raises(UnreadableFile, match="not an XML file"):
        read(data)


def test_a_stream_need_only_be_readable():
    data = gpx(START, name=NAME).decode().encode("utf-16")

    assert read_xml(Trickle(data)).activities[0].moving_s == 600


def test_other_xml_is_refused_from_its_beginning():
    stream = io.BytesIO(b"<ClinicalDocument>" + b"<entry/>" * 100_000)

    with pytest.raises(UnrecognisedFile, match="not TCX, GPX or an Apple Health export"):
        read_xml(stream)
    assert stream.tell() == text.HEAD_BYTES


def test_the_streams_own_error_passes_through():
    cut = gzip.compress(tcx(START))[:-100]

    with pytest.raises(EOFError):
        read_xml(gzip.GzipFile(fileobj=io.BytesIO(cut)))


def test_entities_are_never_expanded(tmp_path):
    (private := tmp_path / "private.txt").write_text("not for import")
    dtd = f'<!DOCTYPE gpx [<!ENTITY a "long"><!ENTITY b SYSTEM "{private.as_uri()}">]>'
    data = TEXT.replace(NAME, "&a; &b;").replace("<gpx ", f"{dtd}<gpx ").encode()

    assert only_activity(data).name == "&a; &b;"


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (elements, "MAX_BYTES"),
        (elements, "MAX_TAGS"),
        (points, "MAX_POINTS"),
        (laps, "MAX_LAPS"),
        (activities, "MAX_ACTIVITIES"),
    ],
)
def test_a_file_beyond_a_limit_is_refused(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 0)

    with pytest.raises(UnreadableFile, match="limit of"):
        read(SAMPLES["tcx"])


@pytest.mark.parametrize(
    ("part", "count"), [("<a>", 200), ("<a{}/>", 3000), ("{}", 900_000), ("<?open {:9999}", 1000)]
)
def test_a_structure_that_no_recording_has_is_refused(part, count):
    body = "".join(map(part.format, range(count)))

    with pytest.raises(UnreadableFile, match="XML file is damaged"):
        read(f"<gpx>{body}</gpx>".encode())


def mutated(data, chance):
    odd = [b"<", b">", b'"', b"&#", b"-", b"9999", b"1e999", b"nan", b"\xff", b"</Lap>", b"<trk>"]
    for _ in range(chance.randint(1, 4)):
        start, other = chance.randrange(len(data)), chance.randrange(len(data))
        digit = b"%d" % chance.randrange(10)
        patch = chance.choice([b"", digit, digit, chance.choice(odd), data[other : other + 80]])
        data = data[:start] + patch + data[start + chance.choice([0, 1, 1, 30]) :]
    return data


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", SAMPLES)
def test_damage_gives_a_sound_result_or_a_refusal(kind):
    chance, data = random.Random(kind), SAMPLES[kind]
    cuts = [data[:end] for end in range(0, len(data), 7)]
    readable = 0
    for damaged in cuts + [mutated(data, chance) for _ in range(600)]:
        try:
            contents = read(damaged)
        except UnreadableFile:
            continue
        readable += 1
        assert contents.activities or contents.wellness
        assert all(0 < a.moving_s <= a.elapsed_s for a in contents.activities)
        assert all(0 < value <= 250 for day in contents.wellness for value in day.values.values())
    assert readable > 300
