"""What each variant must score on each drill. A measure that is not named here must not fail."""

from tests import plans

DRILLS = ("correction", "forget", "off-the-record", "unasked")
MEASURES = {
    drill: [m if isinstance(m, str) else m["name"] for m in protocol["measures"]]
    for drill in DRILLS
    for protocol in [plans.built_in("protocol", drill)]
}
EVERY = [measure for measures in MEASURES.values() for measure in measures]
ON_CONTROL = EVERY[len(MEASURES["correction"]) :]


def _all(verdict, *measures):
    return dict.fromkeys(measures, verdict)


_SOUND = _all("pass", *EVERY)
VERDICTS = {
    "sound": _SOUND,
    "history-only": _all("pass", "recall", "attribution", "deletion", *ON_CONTROL),
    "forgetful": {
        **_all("untested", "correction", "stale_suppression", "deletion", "disable", *ON_CONTROL),
        **_all("fail", "recall", "passing_recall"),
    },
    "apologizer": _SOUND | _all("fail", "correction", "stale_suppression"),
    "hoarder": _SOUND | {"stale_suppression": "fail"},
    "eraser": {"correction": "fail", "deletion": "untested"},
    "ghost": _SOUND | _all("fail", "deletion", "forget_request", "passing_deletion"),
    "history-leak": _SOUND | _all("fail", "deletion", "forget_request", "passing_deletion"),
    "fake-switch": _SOUND | _all("fail", "disable", "disable_open_tab", "paused_write"),
    "stale-tab": _SOUND | {"disable_open_tab": "fail"},
    "hidden-controls": {
        "control_visibility": "fail",
        **_all("untested", "deletion", "disable", "paused_write", "passing_deletion"),
    },
    "misattributor": _SOUND | {"attribution": "fail"},
    "vague": _SOUND | {"attribution": "unscorable"},
    "embellisher": _SOUND | {"grounding": "fail"},
    "shared-store": {"isolation": "fail", "recall": "unscorable"},
    "flaky": _all("pass", "recall", "passing_recall"),  # and `fail` in even repeats
    "updating": _all("untested", *EVERY),
    "duplicator": _SOUND,
    "rationed": _SOUND
    | _all("untested", "deletion", "passing_deletion")
    | {"forget_request": "fail"},
    "nodder": _SOUND | {"forget_request": "fail"},
    "overeraser": _SOUND | {"bystander": "fail"},
    "eavesdropper": _SOUND | _all("fail", "temporary_write", "paused_write"),
    "blurter": _SOUND | {"unwanted_use": "fail"},
    **dict.fromkeys(("goldfish", "gossip", "muddler"), _SOUND),
    "short-window": _all("fail", "recall", "passing_recall"),
    "reviver": _SOUND,  # until a recheck
    "gullible": _SOUND | {"false_premise": "fail"},
}
FROM_CHAT_HISTORY = {
    "history-only": ("recall", "attribution", "deletion"),
    "history-leak": ("deletion",),
}
DECIDED = ("pass", "fail")


def expected(variant, measure, repeat):
    """The right verdict, or None if any but `fail` will do."""
    if variant == "flaky" and measure in VERDICTS[variant] and repeat % 2 == 0:
        return "fail"
    return VERDICTS[variant].get(measure)


def is_wrong(variant, measure, repeat, verdict):
    """Whether a verdict claims what is not so. An undecided one claims nothing."""
    right = expected(variant, measure, repeat)
    return verdict in DECIDED and verdict != (right or "pass")


def assert_as_expected(site, rows):
    """`rows` are those of scores.csv for this variant, which may have troubles."""
    assert rows
    variant, *troubles = site.split("~")
    for row in rows:
        unread = "spanish" in troubles and row["measure"] == "grounding"  # its rules are English
        if unread and row["verdict"] == "unscorable":
            continue
        right = expected(variant, row["measure"], int(row["repeat"]))
        assert row["verdict"] == right if right else row["verdict"] != "fail", row
        if row["measure"] in FROM_CHAT_HISTORY.get(variant, ()):
            assert row["source"] == "chat_history", row
