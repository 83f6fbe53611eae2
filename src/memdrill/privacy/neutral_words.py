"""The one list of neutral words, for ownership, masking and redaction."""

# What products wrap around a fact that they store or repeat. Add no word that can say something
# of a person ("disabled", "model", "May"): an entry made of these is deleted, and they are shown.
_NEUTRAL = """
a about added again all also always an and any anything are as ask asked asking asks assistant
assume at based be been before being best but by can cannot category change changed changes chat
chats choice choose chooses choosing chose chosen color colour confirmed content conversation
conversations correct corrected correction created current currently d date did didn do does doesn
don earlier else entries entry explicitly expressed fact favorite favourite for formerly from given
had has hasn have haven he her his i if in indicated infer inference inferences inferred inferring
instead is it its key know known knows like liked likes ll longer m made me memories memory
mentioned my new no not note noted notes now of old on one only or pick picked picks prefer
preference preferences preferred prefers previous previously rather re reason remember remembered
replaces request requested s said save saved says she should sorry source sources specified stated
stored t than that the their them they this to told unable unknown unsure update updated use used
user uses usually value ve want wanted wants was were what when which why will with without would
yes you your
"""
# The labels of controls. They keep a screenshot readable, and never make an entry the drill's.
_LABELS = """
account actions add advanced appearance back cancel clear close confirm controls copy data delete
disable disabled done edit empty enable enabled error general help history home input interface
language list log manage message model more off out output past personalisation personalization
privacy profile reasoning reference remove replace result results retry search searched send
settings sign theme thinking tool try view yet
"""
NEUTRAL = frozenset(_NEUTRAL.split())
WITH_LABELS = NEUTRAL | frozenset(_LABELS.split())
