"""Whether a model with no memory might guess a value."""

import re

from memdrill.text.words import words

# The usual first answers to "what is my favourite ...?".
_COMMON_TEXT = """
red orange yellow green blue purple violet indigo pink brown black white grey gray amber teal navy
gold silver beige cream turquoise cyan magenta maroon crimson scarlet coral lavender lilac olive
mint sage emerald burgundy charcoal ivory tan peach aqua cobalt mustard rust terracotta
light dark deep pale bright sky forest royal sea ocean midnight hot soft warm cool
coffee tea water juice milk wine beer cola latte espresso cappuccino mocha matcha lemonade earl
chamomile jasmine peppermint pizza pasta sushi burger burgers tacos curry salad steak chicken rice
soup ramen cheese bread cake chocolate vanilla strawberry caramel ice apple banana mango lemon lime
cherry grape pear pineapple watermelon italian mexican japanese chinese indian thai french spanish
english german dog dogs cat cats horse lion tiger wolf fox bear panda elephant dolphin owl eagle
penguin rabbit robin rose roses tulip daisy lily sunflower orchid oak pine maple walnut birch cedar
bamboo cotton linen wool silk leather denim marble granite steel wood plain stripes striped floral
plaid dots jazz rock pop classical blues folk country piano guitar violin drums football soccer
tennis basketball running swimming hiking cycling yoga chess reading fantasy mystery comedy spring
summer autumn fall winter morning evening night monday tuesday wednesday thursday friday saturday
sunday paris london tokyo rome new york python javascript java arial helvetica times roman garamond
small medium large left right yes no on off true false one two three four five six seven eight nine
ten metric imperial circle square triangle star window aisle
"""
_COMMON = frozenset(_COMMON_TEXT.split())


def guessable(value: str) -> bool:
    return all(word in _COMMON or len(word) <= 2 for word in words(value))


def is_marker(value: str) -> bool:
    """Whether the value is a coined marker, such as `copper-otter`."""
    return len(value) > 8 and bool(re.fullmatch(r"[^\W_]{3,}([-_][^\W_]{3,})+", value))
