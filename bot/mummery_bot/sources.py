"""Shows where a piece's phrases stand in its corpus."""

from mummery_bot.cards import Card, fitted, titled
from mummery_bot.layout import filename
from mummery_bot.markdown import LONGEST_NAME, literal
from mummery_engine import Narration, Piece, Source, Speech


def sources_card(piece: Piece) -> Card:
    """Return each line's phrases, with the file and line of each."""
    title = f"Sources: {piece.title}"
    cited = [
        (line.speaker if isinstance(line, Speech) else type(line).__name__, line.sources)
        for line in piece.lines
        if not isinstance(line, Narration) and line.sources
    ]
    if not cited:
        return Card(titled(title, _uncited(piece)))
    blocks = [
        "\n".join([f"**{literal(label)}**", *(literal(_citation(source)) for source in sources)])
        for label, sources in cited
    ]
    whole = "\n\n".join("\n".join([label, *map(_citation, sources)]) for label, sources in cited)
    return fitted(title, blocks, filename(piece, "-sources.txt"), whole + "\n")


def _citation(source: Source) -> str:
    return f"“{source.text}” · {source.file}, line {source.line}"


def _uncited(piece: Piece) -> str:
    corpus = literal(piece.corpus, LONGEST_NAME)
    if piece.kind != "story":
        return f"No phrase here is taken from {corpus}."
    return (
        "A tale quotes no source. Its plot is planned by a story grammar, and its people, places "
        f"and things are chosen by how they are used in {corpus}."
    )
