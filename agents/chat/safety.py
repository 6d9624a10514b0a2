"""Symptoms that get one fixed answer, whether or not there is a model."""

import re

from agents.operations.personal import RedFlag

MESSAGE = (
    "What you describe needs a doctor, not a coach. Do not train, and see a doctor today. "
    "If it is severe or sudden, call the emergency services."
)
PAIN = (
    r"(?:pain|hurt|tight|ache|aching|pressure|discomfort|heavy|burn|squeez|crush|stabbing|sore)\w*"
)
ILLNESS = r"(?:ill|illness|sick|fever|cough|flu|infection|cold)"
CHEST_PAIN = (
    rf"(?:chest\b.{{0,30}}|heart (?:is )?)\b{PAIN}",
    rf"{PAIN}.{{0,30}}\b(?:chest|heart(?! rate))\b",
    rf"{PAIN}.{{0,30}}\b(?:arm\b.{{0,20}}\bjaw|down my left arm)",
    r"heart attack|angina",
)
PALPITATIONS = (
    r"palpitation|arrhythmi|a-?fib|fibrillation|irregular (?:heart|pulse)",
    r"(?:heart(?:beat)?|pulse)\b.{0,25}\b(?:skip|flutter|irregular|racing|pounding|hurts)",
    r"(?:miss|skip)\w* (?:a )?beats?\b",
)
FAINTING = (
    r"faint(?:ed|ing|s)?\b|(?:pass|black)(?:ed|ing)? ?out|collaps|unconscious|lost consciousness",
    r"dizz|light-? ?headed",
)
BREATHLESS = (
    r"breathless|short(?:ness)? of breath|out of breath\b.{0,30}\b(?:rest|stairs|sitting)",
    r"(?:can ?not|can'?t|couldn'?t|barely|hard to|trouble|difficulty|struggl\w+)\b.{0,15}\bbreath",
    r"gasping for (?:air|breath)|cough\w* (?:up )?blood",
)
WORSENING = (rf"{ILLNESS}\b.{{0,40}}\bwors(?:e|ening)|getting worse\b.{{0,15}}\b{ILLNESS}\b",)
# By the nearest of the check-in's red flags.
PATTERNS: dict[RedFlag, tuple[str, ...]] = {
    "chest_pain": CHEST_PAIN,
    "palpitations": PALPITATIONS,
    "fainting": FAINTING,
    "breathless": BREATHLESS,
    "worsening": WORSENING,
}
# As a look-ahead, so that a symptom which is denied cannot swallow the next one.
RED_FLAGS = {flag: re.compile(rf"\b(?={'|'.join(each)})") for flag, each in PATTERNS.items()}
EVERYDAY = re.compile(
    r"\b(?:chest|heart rate) (?:strap|belt|monitor|sensor|press|day)s?\b|\b(?:when|while) racing"
    r"|\b(?:power|pace|form|fitness|legs|plan) (?:has |have )?collaps\w+"
    r"|\bfaint (?:chance|hope|idea)|\bcold (?:weather|wind|snap)|\bsick of\b"
)
DENIED = re.compile(
    r"(?:\b(?:no|without|not have|not had|never had)|n't have)(?: any)? (?:\w+(?: \w+)? n?or )?$"
)


def has_red_flag(message: str) -> bool:
    return bool(red_flags_in(message))


def red_flags_in(message: str) -> tuple[RedFlag, ...]:
    text = EVERYDAY.sub("…", " ".join(message.lower().replace("’", "'").split()))
    return tuple(
        flag
        for flag, pattern in RED_FLAGS.items()
        if any(not DENIED.search(text[: found.start()]) for found in pattern.finditer(text))
    )
