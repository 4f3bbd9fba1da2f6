"""The closed classes of words that deduplication reasons with."""

from spacy_msa.lexicon.function_words import FUNCTION_WORDS, NEGATIONS


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Words that a headline leaves out without saying less.
PRESENT = _words("am is are")
PAST = _words("was were")
AUXILIARIES = PRESENT | PAST | _words("be been has have had do does did")
PLACING = _words("in at on")
MINOR = AUXILIARIES | PLACING | _words("a an the that and of by just very so really please there s")

# Function words that do change a statement.
PREPOSITIONS = _words(
    """
    to from for with without into onto about over under through after before during since until
    between among against around across near amid despite outside inside along following
    because due owing if when while as unless although though
    """
)
MODALS = _words("will would shall should can could may might must")
QUESTION_WORDS = _words("who whom whose which what when where why how")
PRONOUNS = _words("i me my we us our you your he him his she her it its they them their")
GRAMMAR = (FUNCTION_WORDS | PREPOSITIONS) - MINOR

INTRODUCERS = PREPOSITIONS | PLACING | _words("a an the of by and is are was were")

DATES = _words(
    """
    today tonight tomorrow yesterday morning afternoon evening night noon midnight weekend
    monday tuesday wednesday thursday friday saturday sunday
    january february march april june july august september october november december
    """
)
TIME_OPENERS = DATES | _words("this last next every now again soon later")

# Even as a tag or a label, these take back what the post says.
DENIALS = NEGATIONS | _words(
    """
    fake false hoax untrue debunked rumor rumour unconfirmed correction satire sarcasm joke jk
    kidding lie lies scam myth wrong cancelled canceled ❌ 🚫 ⛔ 👎
    """
)

CREDITS = _words("via cc ht h/t v/ by/")
INTERJECTIONS = _words(
    """
    wow whoa woah omg omfg lol lmao lmfao rofl haha hahaha hehe smh wtf damn dang ugh yikes oh ah
    aw aww awww gosh geez jeez hmm hm um huh yay eek oof welp fyi icymi
    """
)

# A segment at the edge of a post is a trimming if it has a word from one of the next three lists,
# and otherwise only GLUE.
LABELS = _words(
    """
    breaking update updated developing exclusive latest live alert urgent video videos photo photos
    pic pics picture pictures watch listen read audio gallery slideshow raw new news newsflash story
    stories headline headlines report blog post article link details info more popular trending
    missed miss reminder psa flash recap share retweet rt repost spread full reading release media
    """
)
OUTLETS = _words(
    """
    news times post herald courier gazette journal tribune daily chronicle observer telegraph
    guardian mail express mirror standard independent star sun globe bulletin dispatch examiner
    inquirer register review sentinel record press wire weekly magazine radio tv fm online echo
    reporter ledger monitor advertiser media network channel
    bbc cnn abc cbs nbc msnbc fox npr pbs cbc ctv itv sky reuters ap afp upi nyt nytimes wsj
    bloomberg yahoo youtube huffpost usatoday
    """
)
REMARKS = _words(
    """
    sad awful terrible horrible horrific tragic heartbreaking devastating scary crazy insane unreal
    unbelievable incredible amazing awesome wonderful beautiful great good nice cool interesting
    important shocking wild yes yep true agreed exactly indeed this god goodness holy shit crap
    look please
    """
)
GLUE = MINOR | _words(
    "this it you my what how such all case must today now here word top most world us click for to week month moment from our archive archives yesterday"
)

# Words that fit under any picture or link, and those among them that point at it.
POINTERS = _words(
    "this these here my our photo photos pic pics picture pictures video view look check watch"
)
GENERIC = (
    POINTERS
    | LABELS
    | REMARKS
    | _words("today tonight now right day morning night love see posted got get like best wow")
)

# A number that follows one of these does not count anything in the sentence.
CLOSERS = _words(
    """
    please come came coming gone arrived waiting here again yet soon anymore much help thanks
    everyone anyone asap
    """
)
PLEAS = _words("please follow notice")
