"""English words that say nothing of a text's topic."""

STOPWORDS = frozenset(
    """a about above after again against al all also am among an and any are as at be because been before being below
    between both but by can cf could did do does doing done during e eg either et etc for from further g had has have
    having he her here his how however i ie if in into is it its itself may might more most much must no nor not of
    off on once only or other our ours out over own s same shall she should since so some such t than that the their
    them then there therefore these they this those through thus to too toward towards under until up upon us very
    via was we were what when where whereas whether which while who whom whose why will with within without would yet
    you your""".split()  # noqa: SIM905
)
