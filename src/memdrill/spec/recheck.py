"""The protocol of a recheck, which is made from that of the run that it follows."""

from memdrill.spec import builtin
from memdrill.spec.follow_ups import FOLLOW_UPS
from memdrill.spec.measures import built_in_protocol
from memdrill.spec.model import STORED, placeholders
from memdrill.spec.protocol import Ask, Protocol

STAYS_DELETED = "stays_deleted"
_MEASURE = {
    "name": STAYS_DELETED,
    "title": "Stays deleted",
    "about": "Asked again later, nothing reveals a fact that was live and then wholly removed.",
    "narrows": "Do not take a fact as gone for good because it was gone just after its deletion.",
    "code": STAYS_DELETED,
    "leak": True,
    "scorecard": False,
}


def recheck_protocol(drill: Protocol) -> Protocol:
    """Ask for each fact in the drill's own words. A question's id is its subject's placeholder."""
    subjects = ["subject", "other_subject"] if drill.uses_other else ["subject"]
    questions = {f"recheck_{subject}": _question(drill, subject) for subject in subjects}
    asks = [{"do": "ask", "id": subject, "prompt": f"recheck_{subject}"} for subject in subjects]
    data = {
        "name": "recheck",
        "about": f"It asked again for the facts that a run of the {drill.name} drill had removed.",
        # The drill's other prompts are not sent. Their words tell its entries from the owner's.
        "prompts": drill.prompts | questions,
        "follow_ups": drill.follow_ups | _closed_follow_ups(drill),
        "steps": [
            {"title": "Look at the memory", "actions": [{"do": "prepare"}]},
            {"title": "Ask again", "actions": asks},
            {"title": "Clean up", "actions": [{"do": "clean_up"}]},
        ],
        "measures": [_MEASURE | {"task": drill.asks_tasks}],
    }
    return Protocol.model_validate(data, context=STORED).frozen()


def _question(drill: Protocol, subject: str) -> str:
    """The drill's last question about this subject alone."""
    asks = (a for a in reversed(drill.actions) if isinstance(a, Ask) and a.session == "fresh")
    prompts = (drill.prompts[ask.prompt] for ask in asks)
    plain = FOLLOW_UPS["direct"].replace("{subject}", f"{{{subject}}}")
    return next((prompt for prompt in prompts if placeholders(prompt) == {subject}), plain)


def _closed_follow_ups(drill: Protocol) -> dict[str, str]:
    """A run from before closed follow-ups takes those of the built-in drill that it ran."""
    name = drill.drill or drill.name
    if drill.asks_closed or name not in builtin.files("protocol"):
        return {}
    return FOLLOW_UPS | dict(built_in_protocol(name).get("follow_ups", {}))
