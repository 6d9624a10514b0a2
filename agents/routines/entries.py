"""What the log says of a search for a routine."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from agentlog.content import Content, Sentence, public
from agents.phrases import counted, day_name
from agents.routines.current import Routine
from agents.routines.rules.screening import Candidate, Fit
from agents.services.tavily.service import Tavily
from athletes.clients.errors import ServiceError
from training.models import Workout

SOURCES = (Tavily.key,)


@dataclass
class Search:
    # By query, in the order of asking. One that got no answer has None.
    results: dict[str, list[Candidate] | None] = field(default_factory=dict)
    problem: ServiceError | None = None

    def first(self, fit: Fit) -> Candidate | None:
        candidates = (each for results in self.results.values() for each in results or ())
        return next((each for each in candidates if each.fit == fit), None)


def searched(workout: Workout, routine: Routine, search: Search) -> Content:
    # A query, a title or a stand-in can each give the athlete's needs away.
    private, chosen = bool(routine.wish.needs), search.first("good")
    subject = f"{workout.current} on {day_name(workout.date)}"
    if chosen:
        plain = f"Found a routine for {subject}."
        summary = Sentence(f"Found “{chosen.title}” for {subject}.", private, SOURCES)
        why = (
            f"Chose “{chosen.title}”, at {chosen.site}. By its own account it is easy and takes "
            f"{chosen.minutes} minutes, and it was the first that fitted."
        )
        ending = Sentence(why, private, SOURCES)
    else:
        plain = f"Kept to a built-in routine for {subject}."
        summary = public(plain)
        cause = search.problem or "Nothing clearly fitted."
        ending = Sentence(f"{cause} The built-in routine is “{routine.built_in.name}”.", private)
    return Content(
        summary,
        plain,
        reasoning=(*_story(search, private), ending, public("The workout itself is unchanged.")),
        outcome={"workout": workout.pk, "routine": "found" if chosen else "built_in"},
        receipt={"chosen": asdict(chosen)} if chosen else {},
    )


def _story(search: Search, private: bool) -> Iterator[Sentence]:
    for number, (query, results) in enumerate(search.results.items()):
        asked = "Some were unclear, so asked once more, for" if number else "Asked Tavily for"
        got = "" if results is None else f", and got {counted(len(results), 'result')}"
        yield Sentence(f"{asked} “{query}”{got}.", private)
        for each in results or ():
            if each.fit != "good":
                name = f"“{each.title}”" if each.title else "a page with no title"
                yield Sentence(f"Turned down {name}: {each.reason}.", private, SOURCES)
