"""The words with which scripts label their own parts: headings, transitions, cast lists, notes."""

import re

_ORDINAL = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last"
_NUMBER = rf"\d+[a-z]?|[ivxl]+|one|two|three|four|five|six|seven|eight|nine|ten|{_ORDINAL}"
_RUSSIAN_NUMBER = r"(?:перв|втор|трет|четв[её]рт|пят|шест|седьм|восьм|девят|десят|последн)\w+"
_GERMAN_NUMBER = r"\w+t[er]r?|\d+\."
_ROMANCE_NUMBER = (
    r"premi[eè]re?|(?:prim(?:ei?r)?|se[gc][uo]nd|tercei?r|terz|[cq]uart|quint|se[xs]t|[úu]nic)[oa]"
)
_FOREIGN_NUMBER = f"{_RUSSIAN_NUMBER}|{_ROMANCE_NUMBER}"
_ENDS = r"(?= *(?:$|[.:,;\-–—(\[\])]|scene\b))"
_FINAL_MARKS = tuple(".?!…。？！])\"”’'»-—♪")


def _numbered(english: str, foreign: str, ideographs: str) -> str:
    """Return a pattern for a word and its number, in either order."""
    return (
        rf"(?:(?:the )?(?:{_ORDINAL}) {english}|第[\d一二三四五六七八九十]+[{ideographs}]"
        rf"|(?:{_GERMAN_NUMBER}|{_ROMANCE_NUMBER}) (?:{foreign})"
        rf"|(?:{english}|{foreign}) +(?:the )?(?:{_NUMBER}|{_FOREIGN_NUMBER})){_ENDS}"
    )


_ACT = _numbered("act", "acte|acto|actus|att?o|akt|aufzug|акт|действие", "幕")
_SCENE = _numbered("scene", "scène|escena|s?cena|szene|auftritt|сцена|явление|картина", "場场")
_PART = (
    r"(?:the )?(?:prologue|epilogue|induction|teaser|cold open(?:ing)?)[.:]? *$"
    rf"|(?:episode|part) (?:{_NUMBER}){_ENDS}"
)
_SLUG = (
    r"(?:[a-z]?\d+[a-z]?\.? ++)?"
    r"(?:(?:int|ext|инт|нат)(?:\.|/|(?-i:(?<=[A-Z]))[ :])|i/e\b|(?-i:(?:IN|EX)TERIOR)\b)"
)

HEADING = re.compile(
    rf"(?:#++ ++)?[\[(]? *+(?:(?P<act>{_ACT})|(?P<scene>{_SCENE})|(?P<part>{_PART})"
    rf"|(?P<slug>{_SLUG})|(?P<setting>(?:the )?(?:scene|setting) *(?:$|[.:,\-–—][.:,\-–— ]*)))"
    r"|#++ ++(?=\S)",
    re.IGNORECASE | re.MULTILINE,
)
"""The start of a heading. `#` stands for one that Markdown, HTML or Word marked as such."""

FIRST_ACT = re.compile(
    r"\W*+(?:(?:the )?first act|act (?:the )?(?:i|1|one|first))\b(?!\W*+scene (?!(?:i|1|one)\b))"
    r"|\W*+(?:(?:erster|1\.) (?:akt|aufzug)|(?:act[eo]|att?o) (?:i|1|pr[ei]m\w+)"
    r"|действие первое|第[一1]幕)\W*$",
    re.IGNORECASE,
)
"""`ACT I` and `ACT I, SCENE 1`, but not `ACT I, SCENE 2`."""

CAST_LIST = re.compile(
    r"(?:# )?\[?(?:the |list of )?(?:dramatis person\w+|cast(?: list| of characters)?|personen"
    r"|(?:characters|persons|people)(?: represented| (?:of|in) (?:the|this) \w+)?|personnages"
    r"|personajes|personaggi|personagens|действующие лица|(?:登場)?人物)"
    r"(?:,? \(?in (?:the )?order.*)?[.:]?\]? *(?:\n|$)",
    re.IGNORECASE,
)

APPARATUS = re.compile(
    r"(?:# )?\[?(?:(?:the |author.s |translator.s |transcriber.s |editor.s )*"
    r"(?:preface|introduction|foreword|afterword|appendix|(?:table of )?contents|(?:foot)?notes"
    r"|glossary|references|trivia|see also|external links|(?:site )?navigation)"
    r"(?-i: (?:TO|ON) [^a-z\n]+)?|the end|finis|end of (?:the )?(?:play|episode))[.:]?\]? *$",
    re.IGNORECASE,
)
"""Opens matter that is about the play and no part of it."""

NOTE = re.compile(
    r"\[? *+(?:(?:transcriber|translator|editor).s notes?|footnote(?: \w+)?|note|sidenote) *+:"
    r"|transcribed by\b"
    r"|\[(?:illustration|picture)\b|[\[(]\d{1,4}[\])]|\*{1,3} ?[^\s*][^*]*+$",
    re.IGNORECASE,
)

CREDIT = re.compile(
    r"(?:(?:written|directed|transcribed|translated|edited|adapted|created|story|teleplay) )?by\b"
    r"|(?:title|authors?|credit|source|(?:draft |air ?|original air ?)?date|episode|season|series"
    r"|copyright|contact|writers?|time|place|version|transcript) *+\d*+ *+:|copyright\b|©",
    re.IGNORECASE,
)

TRANSITION = re.compile(
    r"[\[(]?(?:(?:\w++ )?(?:cut|dissolve|fade|wipe)s? (?:back )?(?:to(?: black| white)?|in|out)"
    r"|(?-i:[A-Z ]{1,30} TO(?=:))|(?:the |slow |quick )?curtain|act.drop|tableau|continued|end"
    r"|end of (?:act|scene|teaser)(?: \w+)?|(?:opening|closing|end(?:ing)?) (?:credits|titles)"
    r"|commercial break|(?<=[\[(])commercials?|(?-i:OMITTED)|# (?:tran)?script"
    r"|rideau|vorhang|ende|telón|sipario|fim|занавес)[.:]?[\])]?\.?$",
    re.IGNORECASE,
)

_EXTENSION = (
    r"(?:v\.? ?o\.?|o\.? ?[sc]\.?|cont(?:['’]?d|inued|inuing)?\.?|more|voice.?over|off.?screen)"
)
EXTENSION = re.compile(rf" *+{_EXTENSION}(?:[ ,/;]++{_EXTENSION})* *+", re.IGNORECASE)
"""What screenplays add to a cue that is neither name nor manner."""

PAGE_NUMBER = re.compile(r"(?:page |p\. ?|- ?)?\d{1,4}[a-z]?(?:\.| ?-| of \d+)?$", re.IGNORECASE)

SCENE_NUMBER = r"[A-Z]?\d{1,4}[A-Z]?\.?"
NUMBERED_SCENE = re.compile(rf"({SCENE_NUMBER}) ++(?=[A-Z])(?:(.{{1,200}}) \1$|(?=INT|EXT|I/E))")

RULE = re.compile(r"[*\-_=~#•·—– ]++$")

ENTRANCE = re.compile(
    r"(?:(?:Re-?[eE]|E)nter|Exit|Exeunt|Manet|Manent|(?:Вх|Вых|Ух)од[ия]т|Те же и)\b(?![,!?])"
)

_PRONOUNS = (
    r"\b(?:(?<!Act )I(?!\.)|[Mm][ey]|[Ww]e(?! see| hear)|us|[Oo]ur|[Yy]our?|[Tt]hou|thee|[Tt]hy)\b"
)
PRONOUN = re.compile(_PRONOUNS)
PERSONAL = re.compile(rf"{_PRONOUNS}|[?!]")
"""What speeches have and directions lack."""


def heading_kind(text: str) -> str | None:
    """Return `act`, `scene`, `part`, `slug` or `setting` for text that starts as such a heading."""
    heading = HEADING.match(text)
    return heading.lastgroup if heading else None


def without_scene_number(line: str) -> str:
    """Return a screenplay's heading without the numbers in its margins."""
    number = NUMBERED_SCENE.match(line)
    return (number[2] or line[number.end() :]).rstrip() if number else line


def is_open(line: str) -> bool:
    """Say whether a line ends inside brackets."""
    return line.rfind("[") > line.rfind("]") or line.rfind("(") > line.rfind(")")


def ends_sentence(text: str) -> bool:
    """Say whether text stops at a mark that can close a sentence or a direction."""
    return text.endswith(_FINAL_MARKS)
