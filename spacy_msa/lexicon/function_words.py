"""Closed classes of English words, as they stand after contractions are expanded."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


NEGATIONS = _words("not no never none nothing nobody nowhere neither nor cannot without")

FUNCTION_WORDS = _words(
    """
    a an the this that these those some any each every all both either such other another
    i me my mine myself we us our ours ourselves you your yours yourself yourselves
    he him his himself she her hers herself it its itself they them their theirs themselves
    who whom whose which what when where why how there here
    am is are was were be been being have has had having do does did doing
    will would shall should can could may might must
    and or but so if as than then because while though although whether yet
    of to in on at by for from with into onto about over under up down out off through
    after before during since until between among against around across upon via per
    just very too also only even still again s
    """
)
