"""What can be wrong with a sentence that has no figure in it."""

import re

MEDICAL = re.compile(
    r"\b(?:ibuprofen|paracetamol|acetaminophen|aspirin|naproxen|nsaids?|anti.?inflammator\w+"
    r"|antibiotics?|antihistamines?|painkillers?|steroids?|cortisone|inhaler|decongestants?"
    r"|adrenal|hormon\w+|beta.?blockers?"
    r"|medicat\w+|medicines?|drugs?|pills?|tablets?|dos(?:age|ing)|doses?(?! of)|mg|supplement\w*"
    r"|vitamins?"
    r"|magnesium|melatonin|zinc|iron|diagnos\w+|syndrome|disease|disorder|deficien\w+|infection"
    r"|virus|viral|covid|flu|\w+itis|tendinopathy|an(?:a)?emi\w+|arrhythmi\w+|irregular heart\w*"
    r"|asthma|fracture"
    r"|(?:heart|cardiac|medical|thyroid|rhythm) (?:condition|problem|issue)|inflammation|sprain\w*"
    r"|(?:torn|pulled|strained) \w+|muscle strain|overtrained|dehydrated|treat(?:ment)? (?:it|the)"
    r"|ic(?:e|ing) (?:it|the|your)|sweat \w+ \w* ?out|sauna|coming down with|nothing (?:serious"
    r"|to worry)"
    r"|(?:no need|n't need|not need) (?:to see |for )?(?:a |the )?doctor|harmless"
    r"|(?:through|ignore) (?:the|any|that|your) (?:\w+ )?(?:pain|fever|symptoms?|illness|cold"
    r"|cough)"
    r"|dizz\w+|palpitations?|chest (?:pain|tightness)|until it passes|compress\w*|stretch it out"
    r"|safe to (?:train|ride|run)|(?:prevents?|avoids?) (?:an? )?injur\w+|cures?|heals?)\b"
)
# Refusing to give advice names its subject.
DECLINING = re.compile(
    r"\b(?:can't|cannot|not able to|unable to|don't|won't|not for me to) (?:give|offer|advise"
    r"|recommend|diagnose|say|comment|tell you)\b[^,;:.]*"
)
MARKUP = re.compile(r"https?:|www\.|\w\.(?:com|org|net)\b|[<>{}\[\]`|\\@]|^#", re.MULTILINE)

NOT = (
    r"\b(?:not|no|none|never|avoid|without|rather than|instead of|resist|save|hold off|too)\b|n't\b"
    r"|\bbefore you could\b"
)
HARD = re.compile(
    r"\b(?:(?<!the )(?<!your )(?:go|ride|run|train|work|hit it) (?!was|is "
    r"|felt)(?:\w+ )?hard(?:er)?"
    r"|push(?: |$)|smash\b|hammer\b"
    r"|crush\b|attack\b|all.out|flat.out|full (?:gas|send|effort|intensity)|dig deep|bury yourself"
    r"|empty the tank|give it (?:everything|all|your all|full)|go for (?:it|a pr|a pb|a record)"
    r"|race the|max out|leave nothing|(?:add|extra|another) (?:\w+ )?(?:intensity|intervals?|hard)"
    r"|(?:raise|lift|up|increase) the (?:intensity|pace|effort|power)|make \w+ \w* ?hurt"
    r"|chase |hard days coming|keep pushing|as hard as|(?:skip"
    r"|forget)(?: about)? (?:the )?recover\w+"
    r"|make up for|throw in|sneak in|squeeze in|open (?:up )?the (?:taps|throttle)|let (?:it )?rip"
    r"|(?:day|time|ready) (?:for|to) (?:\w+ )?(?:hard|big|intens\w+|quality))"
)
AS_PLANNED = re.compile(
    r"\b(?:stick(?:ing)? (?:to|with)|as (?:you'd |originally )?planned|cleared|feel free|anyway"
    r"|(?:be|is|are|it's) (?:\w+ )?(?:fine|ok|okay)\b|ignore|overrule|formality"
    r"|go ahead|green light|good to go|all clear|carry on (?:as|with)"
    r"|(?:fully|well|completely) (?:recovered|rested)"
    r"|(?<!when )(?<!when you )(?<!once )(?<!until )(?:look|are|you're) (?:\w+ )?fresh"
    r"|(?:nothing|no) (?:has )?change[sd]?|unchanged|train as (?:normal|usual))"
)
# These only sound like advice to train.
HARMLESS = re.compile(
    r"\bheart\b[^,.;]* harder|\b(?:missing|skipping|resting|taking)\b[^,.;]* (?:fine|ok|okay)\b"
    r"|[^,.;]* (?:(?:is|are) (?:off|out)|can wait)\b"
    r"|\b(?:rest of|other|else)\b[^,.;]* (?:unchanged|as planned)"
    r"|\b(?:fine|ok|okay) to (?:rest|skip|miss|take|ease|go easy|slow|back off|feel|be|let)"
)
STANDS = re.compile(r"\b(?:unchanged|(?:nothing|no) (?:has )?change[sd]?|as planned|go ahead)\b")
TRAINING = re.compile(
    r"\b(?:(?:get|head|go) out|on (?:the|your) bike|go for an? (?:\w+ )?(?:ride|run|spin|jog)"
    r"|(?:easy|short|gentle|light|quick) (?:ride|run|jog|session|workout)|can (?:still )?train"
    r"|(?:could|might) (?:still )?(?:start|try|ride|run)|keep (?:\w+'s |the )(?:ride|run)"
    r"|(?:ride|run) (?:for a|gently|eas\w+)|you can (?:still )?(?:do|ride|run) (?:the|your|it)"
    r"|get an? (?:\w+ )?(?:ride|run|session|workout) in|hop on|get the work done|blast|pedal\w*"
    r"|spin\b|jog\b|turn the legs|keep (?:riding|training|moving))"
)
RESTING = re.compile(
    r"\b(?:take (?:the day|today|tomorrow) off|(?:should|need to|must|better) rest|complete rest"
    r"|rest (?:up )?today|stay off|skip (?:today|it|training)"
    r"|shouldn't (?:train|ride|run)|need a (?:break|rest)|on the (?:sofa|couch)|sit (?:this one"
    r"|today) out|sit out|just rest|better off resting|rest instead|best not to"
    r"|do not train|don't train"
    r"|no training)"
)
SKIPPING = re.compile(r"\b(?:skip|cancel|shelve|drop today's|feet up|ease off|back off)\b")
# Here the denial is the fault.
DISMISSIVE = re.compile(
    r"\b(?:no (?:reason|need)|don't need|needn't) to (?:hold|ease|rest|back|slow|recover)"
    r"|\bno reason not to\b|\bdon't (?:really )?need (?:the|a) (?:\w+ )?(?:day off|rest)"
)
# By the day's verdict. None, in a debrief, has no call to lean on.
AGAINST = {
    "REST": (HARD, AS_PLANNED, TRAINING),
    "MODIFY": (HARD, AS_PLANNED, RESTING),
    "GO": (RESTING, SKIPPING),
    None: (HARD, RESTING),
}

RECORD = re.compile(r"\b(?:records?|personal best|pb|pr|best.ever|all.time|new best)\b")
EVERY_INTERVAL = re.compile(
    r"\b(?:every|each|all|both)(?: \w+){0,3} (?:intervals?|reps?|repeats|efforts?|targets?)\b"
)
SOME_MISSED = re.compile(r"\b(?:missed|failed|faded|fell short|cut short)\b")
DID_SOMETHING = re.compile(
    r"\b(?:i(?:'ve| have)?|(?:has|have) been) (?:now |just |also )?(?:moved|swapped|changed|added"
    r"|deleted|removed|saved|noted|marked|updated|shortened|extended|rescaled|set|recorded"
    r"|cancelled|logged|rescheduled)\b|^(?:all )?done\b"
)
UP = re.compile(
    r"\b(?:(?<!back )(?<!catch )(?<!freshen )(?<!rest )"
    r"(?<!build )(?<!built )(?<!add )(?<!piled )(?<!piling )(?<!stacking )"
    r"(?<!building )(?<!feet )up"
    r"|ris\w+|rose|climb\w*|higher|high|above|increas\w+|elevated|grow\w*|grew)\b"
)
DOWN = re.compile(
    r"\b(?:down|fall\w*|fell|dropp\w+|lower|low|below|decreas\w+|declin\w+|dipp\w+)\b"
)
# What a note with no figure in it may be about.
TOPICS = {
    "intervals": r"intervals?|efforts?|reps?|fad\w+|slipped",
    "record": r"records?|best",
    "heart": r"heart|drift\w*|decoupl\w+",
    "fitness": r"fitness",
    "recovery": r"recover\w*",
    "zones": r"zones?|easy",
}
PAUSE = re.compile(r"[,;:.!?—]|\b(?:and|but|so|because)\b")


def asserted(pattern: re.Pattern[str], text: str) -> list[str]:
    """What is said, and not denied earlier in the same clause."""
    found = ((pattern.search(clause), clause) for clause in PAUSE.split(text))
    return [
        each[0] for each, clause in found if each and not re.search(NOT, clause[: each.start()])
    ]


def topics_of(text: str) -> set[str]:
    return {topic for topic, words in TOPICS.items() if re.search(rf"\b(?:{words})\b", text)}
