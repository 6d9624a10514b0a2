"""The words by which a figure is tied to a fact. All are patterns over lower-case text."""

MEASURES = {
    "estimated_ftp": r"(?:estimated|new|proposed|likely) ftp|ftp estimate",
    "ftp": r"ftp|threshold power",
    "average_power": r"(?:average|mean|avg|max(?:imum)?|peak) (?:power|watt\w*)",
    "power": r"normali[sz]ed(?: power)?|np",
    "hrv": r"hrv|heart.rate variability",
    "rmssd": r"rmssd",
    "resting_hr": r"resting (?:heart.rate|hr|pulse)|rhr",
    "heart_rate": r"heart.rate|pulse|hr",
    "decoupling": r"decoupl\w+|drift\w*|aerobic efficiency",
    "sleep": r"sleep|slept",
    "wearable_score": r"(?:wearable|readiness|oura|whoop|recovery) score|readiness",
    "temperature": r"temperature",
    "soreness": r"soreness",
    "felt_fatigue": r"felt fatigue",
    "form_threshold": r"form (?:threshold|cut.?off)"
    r"|(?<=-\d\d )(?:threshold|cut.?off|limit|line|mark)"
    r"|(?:threshold|cut.?off|limit)(?= (?:of|is|at) -\d)",
    "projection": r"projected fitness",
    "fitness": r"fitness|ctl",
    "fatigue": r"fatigue|atl",
    "form": r"form|tsb",
    "ramp": r"ramp(?: rate)?",
    "monotony": r"monotony",
    "load": r"load|tss|training stress(?: score)?",
    "intensity": r"intensity(?: factor)?",
    "effectiveness": r"effectiveness|effective|scor(?:e|es|ed|ing)|rated|rates|rating",
    "intervals": r"intervals?|reps?|repeats|efforts",
    "recovery_time": r"recover(?:y time|ed|ing)?|^recovery(?= (?:should|will|takes|needs|is))"
    r"|(?:(?<= h of )|(?<=hours of )|(?<= h for )|(?<=hours for )|(?<= h )|(?<=hours ))recovery"
    r"|bounce back|sink in|absorb|recharge|come back|freshen up",
    "goal": r"goals?|race|event|(?<=days )(?:away|to go|out)",
    "free_time": r"free time|free|available|availability",
    "morning_call": r"morning call",
    "audit": r"audit",
    "distance": r"distance",
    "speed": r"speed",
    "cadence": r"cadence",
    "calories": r"calories|kcal",
    "zone": r"zones?",
    "pace": r"threshold pace",
    "level": r"level(?= in )",
    # Only where a time is given. Elsewhere, "10k" is a distance that no fact bears out.
    **{
        event: rf"{words}(?=.*\d:\d\d)"
        for event, words in {
            "5k": "5k",
            "10k": "10k",
            "half_marathon": "half.marathon",
            "marathon": "marathon",
        }.items()
    },
}
# These name a measure only beside a percentage.
ZONE_WORDS = r"easy|moderate|hard"

WORKOUTS = {
    "vo2max": r"vo2 ?(?:max)?",
    "sweet_spot": r"sweet.?spot",
    "tempo": r"tempo",
    "anaerobic": r"anaerobic",
    "sprint": r"sprints?",
    "mobility": r"mobility|yoga",
    "endurance": r"endurance",
    "threshold": r"(?<!your )(?<!form )(?<!\d )threshold(?! power| heart| pace| of| (?:is|at) -)"
    r"|threshold{session}",
    "strength": r"strength{session}|gym",
    "long": r"long (?:session|ride|run)(?!s)",
    "recovery": r"recovery{session}|easy spin"
    r"|(?<=to )recovery|(?<=\d of )recovery|(?:(?<=min )|(?<=minute )|(?<=min of )|(?<=minutes of )"
    r"|(?<=easy ))recovery",
    "rest": r"rest day|day off|rest(?= ·| for \d)"
    r"|(?:(?<=: )|(?<=min of )|(?<=minutes of )|(?<=hour of )|(?<=h of ))rest",
    "test": r"test{session}|(?:ftp|ramp) test",
    "race": r"race(?= ·)",
    # Soigneur prescribes none of these.
    "other": r"hill (?:repeats|reps)|fartlek|time trial|tabata|hiit|swim(?:ming)?|plyometrics",
}
# What makes an everyday word, such as "strength", the name of a workout.
SESSION = (
    r"(?:(?= ·| on | for \d|, \d| \(?\d)"
    r"| (?:ride|run|spin|jog|session|workout|work|day|training)\b)"
)

# Each with what it is counted in, and how many of those it makes.
UNITS = {
    r"h|hrs?|hours?": ("min", 60),
    r"(?:(?:very )?(?:easy|gentle|steady|light|relaxed|hard|solid|good) )?(?:min|mins|minutes?)": (
        "min",
        1,
    ),
    r"s|secs?|seconds?": ("min", 1 / 60),
    r"days?|nights?|mornings?": ("days", 1),
    r"weeks?": ("days", 7),
    r"months?": ("months", 1),
    r"w/kg": ("w/kg", 1),
    r"w|watts?": ("w", 1),
    r"%|per ?cent": ("%", 1),
    r"bpm|beats(?: (?:a|per) minute)?": ("bpm", 1),
    r"ms|milliseconds?": ("ms", 1),
    r"km/h|kph|mph|rpm|kg|kj": ("other", 1),
    r"km|kilomet(?:re|er)s?": ("km", 1),
    r"mi|miles?": ("mi", 1),
    r"° ?c|degrees?": ("°c", 1),
    r"° ?f": ("°f", 1),
}
# What a figure is taken to be when no word names it.
BY_UNIT = {"km": "distance", "mi": "distance", "w": "power", "/km": "pace", "/mi": "pace"}

# What a figure or a workout is to the sentence. Of several cues, the nearest counts.
ROLES = {
    "earlier": r"instead of|rather than|in place of|from|before:|previous(?:ly)?|original(?:ly)?"
    r"|earlier(?! today)|last time|ago|than the",
    # Not in "below normal at 52 ms", where the figure is today's.
    "usual": r"(?:usual(?:ly)?|baseline|normal(?:ly)?|typical(?:ly)?)(?!(?: \w+)? at $| \w+ \($)"
    r"|(?:usually|normally|typically)",
    "planned": r"plan(?:ned|s)?(?! on)|(?:was|were) down for|meant to|supposed to"
    r"|set out (?:for|to)|due to|asked(?: for)?|prescribed|scheduled|called for|target"
    r"|intended|expected",
    "done": r"did|rode|ran|finished|completed|lasted|took|spent|logged|managed|held|duration",
    # These end whatever an earlier cue began.
    "plain": r"(?<!meant )(?<!supposed )(?<!due )to|into|(?<!down )(?<!out )for"
    r"|(?<!wake )(?<!wake up )with|now|after:|→|becomes?|became|next|enjoy",
}
# Before a workout or its length, these too make it one that is not to be done.
DROPPING = (
    r"replac(?:e|es|ed|ing)|swap(?:s|ped|ping)?|skip(?:ping)?|drop(?:ping)?|trad(?:e|ing)"
    r"|(?<!n't )chang(?:e|ed|ing)|leave|miss(?:ing)?|shelv\w+|park|place of|than|let(?!')"
    r"|forget|cancel\w*|switch(?:es|ed|ing)?|set aside|exchange"
    r"|(?:not|no|isn't)(?=(?: (?:the|a|your|planned|do|doing|more))* ?$)"
)
# Anywhere in its sentence, these show that a workout is spoken of and not advised.
DOUBTING = (
    r"\b(?:not|no|never|too|would|wait|aside|eas(?:e|es|ed|ing)|dial\w*|scal\w+|ton(?:e|ed|ing)"
    r"|turn\w*|pull\w*|step\w*|cut\w*|trim\w*|postpon\w+|hold\w*|save|out|off|goes|gone|was|were"
    r"|had|lot to ask|big ask|tall order|another (?:day|time)|less|more harm|back|down|later"
    r"|chang\w+|replac\w+|swap\w*|switch\w*|place|way|instead|becomes?|now|rather|trad\w+"
    r"|scrap\w*|ditch\w*|pass|away|wrong|bad|poor)\b|n't\b"
)
# Directly before one, these advise it whatever else is said.
ADVISING = r"(?<!n't )(?<!not )\b(?:do|ride|run|enjoy|take|try|go for|get|to|into|with|keep|still)"
LATER_ROLES = {
    "earlier": r"→|earlier(?! today)|ago|last time|becomes?|became|can wait|gives? way"
    r"|makes? way|is off"
    r"|turns? into|is out|comes? off|will keep|aside|off\b|for another day|drops? to|is down to"
    r"|(?:is|was|has been|gets|will be) (?:replaced|swapped|changed|dropped|eased|cut)",
    "planned": r"planned|prescribed|scheduled|target",
    "usual": r"usually|normally|baseline|(?:is|would be) (?:your |more )?(?:normal|usual|typical)",
}
# A figure after or before one of these is a gap or a bound, and not the measure's own value.
GAP_BEFORE = (
    r"by|up|down|(?<!rather )(?<!better )than|below|above|under|over|gained|lost|rose|risen|fell"
    r"|fallen|climbed|dropped|extra"
)
# Before a length in whole or half hours, the side of it on which the true one lies.
ROUGHLY = {
    "over": r"(?:just|little|bit|touch|shade|slightly) (?:over|more than)|more than|over",
    "under": r"(?:just|little|bit|touch|shade|slightly) (?:under|short of)|nearly|almost|close to",
    "about": r"about|around|roughly",
}
GAP_AFTER = (
    r"more|less|fewer|higher|lower|longer|shorter|faster|slower|short|(?:above|below|over|under)"
    r"(?! the (?:ride|session|run|month)| \d)"
)
