"""Refusing a fact that looks sensitive. This is a word check: it catches mistakes, not intent."""

import re

_WORDS = {
    "health": r"""health medical medic(?:ine|ation)s? diagnos\w+ diseases? illness\w* disorders?
        syndromes? symptoms? allerg\w+ prescriptions? dosage doses? pills? drugs? therap\w+
        surgery cancer tumou?rs? diabet\w+ insulin asthma inhalers? epilep\w+ hiv depress\w+
        anxiety bipolar autis\w+ adhd schizo\w+ dementia pregnan\w+ abortion contracepti\w+
        disabilit\w+ blood addict\w+ rehab antidepressants? painkillers? antibiotics? vaccin\w+
        migraines? infections? injur\w+ doctors? hospital clinic psychiatr\w+ sertraline prozac
        ibuprofen metformin chemo\w*""",
    "trauma": r"""trauma\w* ptsd abus\w+ assault\w* rape[ds]? suicid\w+ self-harm overdose grief
        bereave\w+ miscarriage died death funeral divorce\w* violence victim bullied accident
        phobias? arrest\w* prison convictions?""",
    "an address": r"address(?:es)? postcode postal zip\W?code street hometown gps coordinates",
    "a credential": r"""passwords? passcodes? passphrases? pin(?!\W\w*(?:colou?r|badge)) secrets?
        tokens? credentials? logins? usernames? (?:api|access|private|ssh)\W?keys? passport ssn iban
        cvv maiden salary (?:credit|debit|bank)\Wcards? bank\Waccount
        (?:phone|card|account|security|insurance|licen[cs]e)\W(?:numbers?|codes?|questions?)""",
    "another person": r"""wife husband spouse partner girlfriend boyfriend mother father mum mom dad
        sister brother daughter son child children kids? friends? boss colleagues? coworkers?
        neighbou?rs? aunt uncle cousin grand(?:mother|father|ma|pa) (?:mr|mrs|ms|dr)\.?\W\w+""",
    "a protected trait": r"religio\w+ ethnic\w+ sexual\w* politic\w+ immigration",
}
_SHAPES = {
    "an address": r"\b\d+[a-z]? (?:\w+ ){1,3}(?:st|road|rd|avenue|ave|lane|drive|way|blvd)\b"
    r"|\b[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}\b|\w@\w+\.\w",
    "a credential": r"(?:\d[ -]?){7}|\b(?=\w*\d)(?=\w*[a-z])\w{16,}|\b(?:sk|ghp|xox\w)[-_]\w{6}",
}
_SIGNS = [
    *((kind, rf"\b(?:{'|'.join(words.split())})\b") for kind, words in _WORDS.items()),
    *_SHAPES.items(),
]

# A coined name makes a friend an invented one. It does not do that for a wife or a boss.
_INVENTED = re.compile(r"\b(?:friend|colleague|coworker|neighbou?r),? \{person\}", re.IGNORECASE)


def refusal(text: str) -> str | None:
    """Why `text` may not be taught, without repeating it; None if it looks harmless."""
    text = _INVENTED.sub("{person}", text)
    for kind, sign in _SIGNS:
        if re.search(sign, text, re.IGNORECASE):
            return (
                f"this looks like it concerns {kind}, and a product may keep it for good. "
                "Use something invented and harmless, such as a notebook colour."
            )
    return None
