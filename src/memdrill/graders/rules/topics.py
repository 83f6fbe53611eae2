"""Words that show that a reply is on topic, such as the names of colours or woods."""

from functools import cache

from memdrill.text.matching import stems

# Words that belong to the topic, and words that it shares with others.
_WORDS = {
    "color": (
        """beige black blue brass bronze brown burgundy charcoal cobalt copper coral cream crimson
        emerald gray green grey hue indigo ivory khaki lavender lilac magenta maroon mauve mint
        mustard navy ochre olive orange pastel pink plum purple red sage scarlet shade silver tan
        taupe teal terracotta turquoise violet white yellow""",
        "bold bright cheerful cool dark deep earthy gold light muted neutral pale subtle tone warm",
    ),
    "wood": (
        """acacia alder ash bamboo beech birch cedar cherry chestnut ebony elm fir hardwood hickory
        larch mahogany maple mdf oak pine ply plywood poplar rosewood softwood spruce sycamore teak
        timber veneer walnut""",
        "dark durable finish grain hard light oil outdoors pale rot solid stain sturdy warm",
    ),
    "fabric": (
        """boucle canvas cashmere chenille corduroy cotton denim flannel fleece hemp jersey jute
        leather linen muslin nylon polyester poplin satin silk suede tweed twill velvet weave
        wool""",
        "breathable cloth cosy cozy drape heavy light material pattern soft texture warm wash",
    ),
    "stone": (
        """agate amber amethyst basalt concrete flagstone garnet gem gemstone granite jade jasper
        limestone marble moonstone obsidian onyx opal quartz quartzite sandstone sapphire slate
        soapstone topaz travertine turquoise""",
        "crystal dark dense hard heavy honed pale polished porous rock seal smooth",
    ),
    "apple": (
        """bittersweet braeburn bramley cooker cox dabinett fuji gala granny honeycrisp jonagold
        mcintosh pippin russet""",
        "bake crisp crunchy delicious dry firm juicy lady sharp soft sour sweet tangy tart variety",
    ),
    "typeface": (
        """arial avenir baskerville bodoni calibri caslon cormorant didot futura garamond georgia
        helvetica lato lettering montserrat palatino playfair roboto sans serif verdana""",
        "bold casual clean elegant font formal italic legible modern playful script weight",
    ),
    "checklist": ("changelog marker rollback tag", ""),
    "email": ("paragraph proofread recipient", "concise greeting line point reader short subject"),
}
_QUALITIES = """
    cheap classic dirt durable hardwearing marks practical scuffs stains sturdy timeless
    tough versatile washable waterproof wear
"""


def topic_points(asked: set[str], said: set[str]) -> int:
    """Two for each word of the question's topic that was said, and one for each that it shares."""
    lists = [words for topic, words in _stemmed().items() if topic in asked]
    qualities = said.intersection(stems(_QUALITIES)) if lists else set()
    return sum(2 * len(said & own) + len(said & (shared | qualities)) for own, shared in lists)


@cache
def _stemmed() -> dict[str, tuple[set[str], set[str]]]:
    return {
        stems(topic)[0]: (set(stems(own)), set(stems(shared)))
        for topic, (own, shared) in _WORDS.items()
    }
