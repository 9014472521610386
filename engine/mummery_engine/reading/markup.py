"""Parses XML safely, into elements that know their line."""

from lxml import etree

from mummery_engine.errors import CorpusError
from mummery_engine.reading.files import too_large

Element = etree._Element


def parse_xml(text: str, name: str) -> Element:
    """Return the root. Nothing outside the file is fetched, and entities can't blow it up."""
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    # A declaration must come first, but blank lines after it are harmless and keep the count.
    blank = text[: len(text) - len(text.lstrip())]
    declared = text.find("?>") + 2 if text.startswith("<?xml", len(blank)) else len(blank)
    try:
        moved = text[len(blank) : declared] + blank + text[declared:]
        return etree.fromstring(moved.encode(), parser)
    except etree.XMLSyntaxError as error:
        if "amplification" in str(error):
            raise too_large(name) from error
        raise CorpusError(
            f"{name} is damaged XML: {error.msg}. Save it again from the program that made it."
        ) from error


def row_of(element: Element) -> int:
    """Return the row on which an element's content starts."""
    return (element.sourceline or 1) - 1
