"""Closed classes of English words. Text in another language matches few, and does without."""

import re

from mummery_engine.corpus.words import TITLES as _ABBREVIATED


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _contracted(subjects: str, endings: str) -> frozenset[str]:
    return frozenset(subject + ending for subject in subjects.split() for ending in endings.split())


SUBJECTS = _words("i you we they he she it")
ANYONE = _words("nobody somebody everybody someone everyone nothing something everything people")
OBJECTS = _words("me you us them him her it")
DETERMINERS = _words("the a an my your his her our their this that these those some any no every")
BE = _words(
    "am is are was were be been isn't aren't wasn't weren't i'm you're we're they're"
) | _contracted("he she it that there what who here where how", "'s")
HAVE = _words("have has had haven't hasn't hadn't i've you've we've they've")
MODALS = _words(
    "can could will would shall should may might must cannot can't couldn't won't wouldn't shan't"
    " shouldn't mustn't needn't do does did don't doesn't didn't"
) | _contracted("i you we they he she it that", "'ll 'd")
AUXILIARIES = BE | HAVE | MODALS
DENIALS = _words("not never cannot") | {word for word in AUXILIARIES if word.endswith("n't")}
STRESSES = _words("really actually certainly simply")
CLAUSE_OPENERS = (
    SUBJECTS
    | _words(
        "i'm you're we're they're he's she's it's that's there's there i've you've we've they've"
    )
    | _contracted("i you we they he she it", "'ll 'd")
)
CLAUSE_LINKS = _words(
    "and but or if when because that which while until till unless before after since where"
)
CLAUSE_ENDS = _words(
    "me him us them it here there now again yourself myself all say know think you"
)
AFTER_A_REST = CLAUSE_OPENERS | _words("and but so because though not then if when")
"""What shows that a comma stands between two clauses."""
LOOSE_JOINS = _words("and but so because though which or for")
QUESTION_WORDS = _words("what why how where who") | _contracted("what how where who", "'s")
DEGREES = _words("very so too quite rather really pretty")
PREPOSITIONS = _words(
    "about above across after against along among around at before behind below beside between by"
    " down during for from in inside into near of off on onto out outside over past round since"
    " through till to toward towards under until up upon with within without"
)

MALE_PRONOUNS = _words("he him his himself he's he'll he'd")
FEMALE_PRONOUNS = _words("she her hers herself she's she'll she'd")
PLURAL_PRONOUNS = _words("they them their theirs themselves they're they've they'll they'd")
THIRD_PERSONS = MALE_PRONOUNS | FEMALE_PRONOUNS
POINTERS = _words(
    "it its it's it'll they them their they're they've they'll they'd that that's this these those"
    " one ones such too either neither both else other others another same instead again also"
    " mean then anyway"
)
"""Words that usually point back at something already said."""

REACTIONS = _words(
    "yes no yeah yep nope nay ay aye because nor neither exactly precisely certainly indeed quite"
    " not never nothing only also besides except unless or just very thank thanks nonsense good"
    " right okay ok sure true perhaps maybe of which like both about for to in with at on by from"
)
"""First words of a speech that make sense only after the speech before."""

LINKS = _words("and but then so still oh ah well why that that's")
"""First words that take up the talk, but not any one line of it."""

INTERJECTIONS = _words("yes no oh ah well why come look now then please say there here right")

SAYING = _words("say says said ask asks asked")

ELLIPTICAL_ENDS = AUXILIARIES | _words("to so not too either")
"""Last words that leave the rest of a sentence to be understood: "I don't want to."."""

MALE_TITLES = _words(
    "mr mr. sir lord master king prince duke count father papa dad daddy uncle brother son boy man"
    " lad fellow chap gentleman husband sirrah monsieur don friar"
)
FEMALE_TITLES = _words(
    "mrs mrs. ms ms. miss madam madame ma'am mme. mlle. lady mistress queen princess duchess"
    " countess mother mamma mama mum mom aunt auntie sister daughter girl woman wife maid nurse"
)
TITLES_UNLIKE = {"he": FEMALE_TITLES, "she": MALE_TITLES, "they": frozenset[str]()}
HONORIFICS = _words("mr mrs ms miss dr dear") | {f"{title}." for title in _ABBREVIATED.split()}
"""Words that come before a name, and name nobody by themselves."""
TITLES = (
    MALE_TITLES
    | FEMALE_TITLES
    | _words("doctor dr captain colonel major general sergeant professor pastor judge mayor")
    | HONORIFICS
)
ADDRESSES = TITLES | _words(
    "dear darling dearest child friend friends gentlemen ladies lords sirs boys girls children"
    " sweetheart honey liege majesty highness lordship ladyship cousin mate"
)
STYLES = _words("majesty highness lordship ladyship")
"""What can follow "your" in a form of address."""
ENDEARMENTS = _words("my your dear dearest good little old poor own young sweet gentle noble")

ENTRANCES = _words("enter enters entering re arrives arrive appears appear returns return")
ARRIVALS = ("comes in", "enters", "appears", "walks in", "hurries in", "arrives")
DEPARTURES = (
    *("exit", "exits", "exeunt", "leaves", "departs", "goes out", "goes off", "goes away"),
    *("runs out", "runs off", "hurries out", "storms out", "walks out", "rushes out"),
)
EXITS = _words("exit exits exeunt leaves leave leaving departs vanishes disappears dies curtain")
TRAVELS = _words(
    "comes come goes go hurries runs rushes follows withdraws retires bursts marches storms"
)
"""Verbs that bring someone on or take them off more often than not."""
MOVES = ENTRANCES | EXITS | TRAVELS | _words("door room house hall stage")
FATES = _words(
    "stabs kills falls faints swoons sleeps plunges drowns climbs descends ascends reappears flies"
    " grave sea"
)
"""Words of a direction after which its subject could hardly go on talking where they were."""
SPEAKING = _words(
    "says speaks calls cries shouts whispers adds continues reads asks answers replies sings"
    " exclaims interrupts repeats resumes voices applause cheers breaks"
)
CALM_ACTS = _words(
    "sits stands rises gets turns looks walks paces pauses sighs nods thinks considers leans folds"
    " hesitates crosses shrugs reflects ponders moves straightens rubs clasps frowns waits seats"
)
"""What a character can do in any mood."""
RESPONSES = _words("nods shrugs hesitates pauses considers reflects frowns smiles laughs shakes")
"""What a character does only once something has been said."""
BEATS = (
    *("thinks", "hesitates", "considers", "reflects", "pauses", "ponders", "is silent", "sighs"),
    *("thinks for a moment", "says nothing", "looks up", "looks away", "waits", "turns round"),
)
"""What a character can do before speaking of something new."""
WHOLE_ACTS = {
    *_words("nods sighs hesitates frowns shrugs pauses considers reflects waits smiles stands"),
    *("sits down", "sits up", "stands up", "gets up", "looks up", "looks round", "looks around"),
    *("turns round", "turns around", "leans back", "leans forward", "straightens up"),
}
"""Actions that are whole without the rest of their direction."""
AT_HAND = _words("head hand hands eyes arms face feet shoulders lips nose brow breath chair watch")
"""Things that a character can be taken to have."""
PRONOUNS_UNLIKE = {
    "he": FEMALE_PRONOUNS,
    "she": MALE_PRONOUNS,
    "they": MALE_PRONOUNS | FEMALE_PRONOUNS,
}

PLACES = _words(
    "room rooms study library office garden gardens park lawn terrace veranda verandah hall house"
    " cottage kitchen bedroom bedchamber chamber chambers street square field wood forest"
    " palace castle court courtyard church cell camp inn shop gallery quay deck cabin bridge"
    " laboratory studio flat parlor parlour nursery orchard shore yard heath tent platform"
    " bar tavern"
)

ADJECTIVES = _words(
    "big small large huge tiny nice lovely beautiful pretty fine splendid wonderful horrible awful"
    " terrible dreadful silly stupid wretched miserable precious famous usual ordinary simple real"
    " actual very entire red blue green white black brown yellow heavy dirty filthy charming"
)
"""Adjectives that a noun can usually do without."""
CONTRASTS = _words("wrong different opposite next former second third left false bare")
"""Adjectives that a noun never can."""
NEEDED_ADVERBS = _words(
    "hardly scarcely barely rarely nearly partly badly lovely poorly wrongly falsely lonely ugly"
    " friendly silly holy likely unlikely early apply reply supply rely fly"
)
PLACING = _words("put puts putting keep kept leave left lay laid set stick stuck hang hung got")
TIME_LEADS = _words("this last every all on in for since at by until")
TIMES = _words(
    "morning afternoon evening night week year years weeks days hours minutes months moment"
    " meantime monday tuesday wednesday thursday friday saturday sunday breakfast lunch supper"
)

GREETINGS = (
    *("hello", "hallo", "hullo", "hi", "welcome", "good morning", "good evening", "good afternoon"),
    *(
        "how do you do",
        "good - morning",
        "good - evening",
        "sorry i'm late",
        "^^ come in",
        "here you are",
        "there you are",
        "glad to see you",
    ),
)
FAREWELLS = (
    *("goodbye", "bye", "farewell", "adieu", "goodnight", "good night", "good - night"),
    *("i must go", "i must be going", "i'm off", "^^ come along", "^^ get out", "^^ go away"),
)

SUBORDINATORS = _words(
    "if when whenever unless although though while since as because that whether either before"
    " after until till once suppose what who which where how why both neither"
)

FUNCTION_WORDS = (
    SUBJECTS | OBJECTS | DETERMINERS | AUXILIARIES | DEGREES | PREPOSITIONS | MALE_PRONOUNS
    | FEMALE_PRONOUNS | POINTERS | REACTIONS | LINKS | ADDRESSES
    | _words(
        "what who whom whose when where how if as than though although while whether here there now"
        " all each few many much more most less least enough mine yours ours theirs myself yourself"
        " itself ourselves themselves something anything everything somebody anybody everybody"
        " nobody someone anyone everyone none thing things way ever always yet already once even"
        " almost away back go goes going gone went come comes coming came get gets getting got say"
        " says said saying tell tells told know knows knew known think thinks thought see sees saw"
        " seen look looks looking want wants wanted mean means meant make makes made take takes"
        " took taken give gave given put let let's doing done being having suppose please little"
        " great better best two first last long time sort kind course ought own bit lot eh ha hm o"
        " thou thee thy thine ye art hast hath doth dost shalt wilt tis twas dont youre thats ive"
        " gonna wanna hey uh um dear old sometimes actually whole keep need seems ask afraid"
    )
)  # fmt: skip
"""Words too common to say what a line is about."""

_GROUPS = _words(
    "all both and omnes others several voices men women children people ladies gentlemen lords boys"
    " girls citizens soldiers guests servants"
)
_INFLECTION = re.compile(
    r"(?<=\w\w)(?:(?<=(\w))\1(?=ing|ed))?(?:ies|ied|ying|ing|ed|es|s|e|y)?(?:'s)?$"
)


def uninflected(word: str) -> str:
    """Return what the regular forms of a word have in common: "stor" for story and stories."""
    return _INFLECTION.sub("", word, count=1)


def is_group(cue: list[str]) -> bool:
    """Whether a speaker's name stands for several people, who can't take the verb "enters"."""
    is_plural = cue[:1] == ["the"] and cue[-1].endswith("s") and not cue[-1].endswith(("ss", "us"))
    return is_plural or not _GROUPS.isdisjoint(cue)
