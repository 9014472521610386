"""Reads plays in TEI, as DraCor and the Folger publish them."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from mummery_engine.reading.decoding import clean_line
from mummery_engine.reading.markup import Element, parse_xml, row_of
from mummery_engine.reading.passages import Kind, Manuscript, Passage, Reading, aside

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_UNSPOKEN = {"speaker", "note", "fw", "del", "sic", "orig", "rdg", "figure", "castList", "head"}
_BREAKS = {"p", "l", "lg", "ab", "lb", "pb", "c", "stage"}


def read_tei(text: str, name: str) -> Reading:
    """Return the plays in a TEI document or corpus."""
    root = parse_xml(text, name)
    reading = Reading("TEI", [], literal=True)
    for play in list(root.iter("{*}TEI", "TEI.2")) or [root]:
        title = play.find(".//{*}titleStmt/{*}title")
        speakers = _speakers(play)
        passages = [each for body in play.iter("{*}body") for each in _passages(body, speakers)]
        reading.manuscripts.append(Manuscript(_one_line(title), passages))
    return reading


def _passages(parent: Element, speakers: dict[Element, str]) -> Iterator[Passage]:
    waiting, last = list(reversed(parent)), ""
    while waiting:
        element = waiting.pop()
        tag, row = _tag(element), row_of(element)
        if element in speakers:
            yield from _speech(element, speakers[element])
        elif tag == "head":
            kind: Kind = "subheading" if last == "head" else "heading"
            yield Passage(kind, row, _words(element))
        elif tag in ("stage", "p", "l", "sp"):
            yield Passage("direction", row, _unbracketed(_words(element)))
        elif tag not in _UNSPOKEN and tag != "body":
            waiting += reversed(element)
            continue
        last = tag


def _speech(speech: Element, speaker: str) -> Iterator[Passage]:
    parts = [part for part in speech if _tag(part) not in _UNSPOKEN]
    if (speech.text or "").strip() or any((part.tail or "").strip() for part in speech):
        parts = [speech]
    for index, part in enumerate(parts):
        words = _aside(part) if _tag(part) == "stage" else _words(part, marks_asides=True)
        if index:
            yield Passage("more", row_of(part), words)
        else:
            yield Passage("speech", row_of(part), words, speaker)


def _speakers(play: Element) -> dict[Element, str]:
    """Name each speech by the label that its `who` most often has, or else by the cast list."""
    speeches = {
        speech: (speech.get("who", ""), _one_line(next(speech.iterchildren("{*}speaker"), None)))
        for speech in play.iter("{*}sp")
    }
    labels = defaultdict[str, Counter[str]](Counter)
    for who, label in speeches.values():
        labels[who][label.rstrip(".:, ")] += 1
    people = {
        person.get(_XML_ID, ""): _one_line(next(person.iterchildren("{*}persName"), person))
        for person in play.iter("{*}person", "{*}role")
    }
    names = {who: _name(who, counts, people) for who, counts in labels.items() if who}
    named = {speech: names.get(who, label) for speech, (who, label) in speeches.items()}
    return {speech: name for speech, name in named.items() if name}


def _name(who: str, labels: Counter[str], people: dict[str, str]) -> str:
    keys = [key.lstrip("#") for key in clean_line(who).split()]
    full = " and ".join(people.get(key) or key.replace("_", " ") for key in keys)
    label = next((label for label, _ in labels.most_common() if label), full)
    words = full.upper().split()
    if label.upper() in words or not label:
        return label
    return next((word for word in words if word.startswith(label.upper())), label)


def _words(element: Element, *, marks_asides: bool = False) -> str:
    """Return the text in an element, with its line breaks and without the editor's notes."""
    if not len(element):
        return clean_line(element.text or "")
    # Where each word is an element, <c> holds the spaces and the layout means nothing.
    is_tokenised = element.find("{*}c") is not None
    pieces = [] if is_tokenised else [clean_line(element.text or "")]
    for child in element:
        tag = _tag(child)
        space = " " * (tag in _BREAKS and child.get("break") != "no")
        if tag in _UNSPOKEN:
            pieces.append("\n" * "".join(child.itertext()).count("\n"))
        elif tag == "stage" and marks_asides:
            pieces.append(_aside(child))
        else:
            pieces += (space, _words(child, marks_asides=marks_asides), space)
        pieces.append("" if is_tokenised else clean_line(child.tail or ""))
    return "".join(pieces)


def _aside(stage: Element) -> str:
    return aside(_unbracketed(_words(stage)))


def _unbracketed(text: str) -> str:
    inside = text.strip()
    is_bracketed = inside[:1] + inside[-1:] in ("()", "[]") and inside[0] not in inside[1:]
    return text.replace(inside, inside[1:-1]) if is_bracketed else text


def _one_line(element: Element | None) -> str:
    return "" if element is None else " ".join(_words(element).split())


def _tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
