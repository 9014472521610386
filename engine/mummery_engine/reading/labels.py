"""The words with which scripts label their own parts: headings, transitions, cast lists, notes."""

import re

_ORDINAL = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last"
_NUMBER = rf"\d+[a-z]?|[ivxl]+|one|two|three|four|five|six|seven|eight|nine|ten|{_ORDINAL}"
_RUSSIAN_NUMBER = r"(?:перв|втор|трет|четв[её]рт|пят|шест|седьм|восьм|девят|десят|последн)\w+"
_GERMAN_NUMBER = r"\w+t[er]r?"
_ENDS = r"(?= *(?:$|[.:,;\-–—(\[\])]|scene\b))"


def _numbered(english: str, foreign: str) -> str:
    return (
        rf"(?:(?:the )?(?:{_ORDINAL}) {english}|{_GERMAN_NUMBER} (?:{foreign})"
        rf"|(?:{english}|{foreign}) +(?:the )?(?:{_NUMBER}|{_RUSSIAN_NUMBER}|premi[eè]re?)){_ENDS}"
    )


_ACT = _numbered("act", "acte|acto|actus|atto|akt|aufzug|акт|действие")
_SCENE = _numbered("scene", "scène|escena|scena|szene|auftritt|сцена|явление|картина")
_PART = r"(?:the )?(?:prologue|epilogue|induction|teaser|cold open(?:ing)?)[.:]? *$"
_SLUG = r"(?:\d+[a-z]?\.? +)?(?:(?:int|ext|инт|нат)(?:\.|/|(?-i:(?<=[A-Z]))[ :])|i/e\b)"

HEADING = re.compile(
    rf"(?P<marked>#+ +)?[\[(]? *(?:(?P<act>{_ACT})|(?P<scene>{_SCENE})|(?P<part>{_PART})"
    rf"|(?P<slug>{_SLUG})|(?P<setting>(?:the )?(?:scene|setting) *(?:$|[.:,\-–—][.:,\-–— ]*)))"
    r"|#+ +(?=\S)",
    re.IGNORECASE | re.MULTILINE,
)
"""The start of a heading. `#` stands for one that Markdown, HTML or Word marked as such."""

FIRST_ACT = re.compile(r"\W*(?:(?:the )?first act|act (?:the )?(?:i|1|one|first))\b", re.IGNORECASE)

CAST_LIST = re.compile(
    r"(?:# )?(?:the |list of )?(?:dramatis person\w+|cast(?: list| of characters)?|personen"
    r"|(?:characters|persons|people)(?: represented| (?:of|in) (?:the|this) \w+)?|personnages"
    r"|действующие лица)(?:,? \(?in (?:the )?order.*)?[.:]? *(?:\n|$)",
    re.IGNORECASE,
)

APPARATUS = re.compile(
    r"(?:# )?\[?(?:(?:the |author.s |translator.s |transcriber.s |editor.s )*"
    r"(?:preface|introduction|foreword|afterword|appendix|(?:table of )?contents|(?:foot)?notes"
    r"|glossary|references|trivia|see also|external links|navigation)"
    r"(?-i: (?:TO|ON) [^a-z\n]+)?|the end|finis|end of (?:the )?(?:play|episode))[.:]?\]? *$",
    re.IGNORECASE,
)
"""Opens matter that is about the play and no part of it."""

NOTE = re.compile(
    r"\[? *(?:(?:transcriber|translator|editor).s notes?|footnote(?: \w+)?|note|sidenote) *:"
    r"|\[(?:illustration|picture)\b|[\[(]\d{1,3}[\])]|\*{1,3}[^\s*][^*]*$",
    re.IGNORECASE,
)

CREDIT = re.compile(
    r"(?:(?:written|directed|transcribed|translated|edited|adapted|created|story|teleplay) )?by\b"
    r"|(?:title|authors?|credit|source|(?:draft |air ?|original air ?)?date|episode|season|series"
    r"|copyright|contact|writers?|time|place|version|transcript) *\d* *:|copyright\b|©",
    re.IGNORECASE,
)

TRANSITION = re.compile(
    r"[\[(]?(?:(?:\w+ )?(?:cut|dissolve|fade|wipe)s? (?:back )?(?:to(?: black| white)?|in|out)"
    r"|(?-i:[A-Z ]{1,30} TO(?=:))|(?:the |slow |quick )?curtain|act.drop|tableau|continued"
    r"|end of (?:act|scene|teaser)(?: \w+)?|(?:opening|closing|end) (?:credits|titles)"
    r"|commercial break|занавес)[.:]?[\])]?\.?$",
    re.IGNORECASE,
)

RULE = re.compile(r"[*\-_=~#•·—– ]+$")

ENTRANCE = re.compile(r"(?:(?:Re-?[eE]|E)nter|Exit|Exeunt|Manet|Manent)\b(?![,!?])")

PERSONAL = re.compile(
    r"\b(?:I(?!\.)|[Mm][ey]|[Ww]e|us|[Oo]ur|[Yy]ou|[Yy]our|[Tt]hou|thee|[Tt]hy)\b|[?!]"
)
"""What speeches have and directions lack."""
