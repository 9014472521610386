"""Writes one script in every format that Mummery reads, the way people and programs do."""

import csv
import io
import textwrap
from html import escape

import docx
import openpyxl
import pysubs2
from docx.shared import Inches
from reportlab.pdfgen.canvas import Canvas

from mummery_engine.lines import Direction, Heading, Speech

INDENTS = {"Scene Heading": 0, "Action": 0, "Character": 22, "Parenthetical": 16, "Dialogue": 10}


def said(line):
    return f"({line.parenthetical}) {line.text}" if line.parenthetical else line.text


def paragraphs(script, cue="{}: ", case=str.upper, direction="[{}]", heading="{}"):
    for line in script:
        if isinstance(line, Speech):
            yield cue.format(case(line.speaker)) + said(line)
        else:
            yield (heading if isinstance(line, Heading) else direction).format(line.text)


def transcript(script, gap="\n", width=0, **style):
    rows = list(paragraphs(script, **style))
    if width:
        rows = ["\n".join(textwrap.fill(part, width) for part in row.split("\n")) for row in rows]
    return gap.join(rows) + "\n"


def elements(script, case=str.upper):
    for line in script:
        if isinstance(line, Speech):
            yield "Character", case(line.speaker)
            if line.parenthetical:
                yield "Parenthetical", f"({line.parenthetical})"
            yield "Dialogue", line.text
        else:
            yield "Scene Heading" if isinstance(line, Heading) else "Action", line.text


def fountain(script, case=str.upper):
    spoken = ("Parenthetical", "Dialogue")
    return "".join(
        "\n" * (kind not in spoken) + f"{text}\n" for kind, text in elements(script, case)
    )


def fdx(script):
    body = "".join(
        f'<Paragraph Type="{kind}">\n<Text>{escape(text)}</Text>\n</Paragraph>\n'
        for kind, text in elements(script)
    )
    return f'<?xml version="1.0"?>\n<FinalDraft>\n<Content>\n{body}</Content>\n</FinalDraft>\n'


def indented(script, case=str.upper, margin=5):
    rows = []
    for kind, text in elements(script, case):
        rows += [""] * (kind not in ("Parenthetical", "Dialogue"))
        wrapped = textwrap.wrap(text, 35 if INDENTS[kind] else 60, break_on_hyphens=False)
        rows += [" " * (margin + INDENTS[kind]) + part for part in wrapped]
    return "\n".join(rows) + "\n"


def page(body):
    menu = "<nav><ul><li>Home: start here</li><li>Shop: buy things</li></ul></nav>"
    return (
        f"<!DOCTYPE html>\n<html><body>{menu}\n{body}\n<footer>Legal: none.</footer></body></html>"
    )


def wiki(script):
    style = {"cue": "<b>{}:</b> ", "direction": "<i>{}</i>", "heading": "</p><h2>{}</h2><p>"}
    return page("\n".join(f"<p>{row}</p>" for row in paragraphs(script, case=str.title, **style)))


def rows_of(script):
    for line in script:
        yield (line.speaker.title(), said(line)) if isinstance(line, Speech) else ("", line.text)


def wiki_table(script):
    rows = (f"<tr><th>{who}</th>\n<td>{escape(text)}</td></tr>" for who, text in rows_of(script))
    return page(
        "<table><tr><th>Speaker</th><th>Dialogue</th></tr>{}</table>".format("\n".join(rows))
    )


def classed_page(script):
    return page(
        "\n".join(
            f'<p class="{kind.lower().replace(" ", "-")}">{escape(text)}</p>'
            for kind, text in elements(script)
        )
    )


def separated(script, delimiter=",", header=("speaker", "line"), top=()):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([*top, header, *rows_of(script)])
    return file.getvalue().replace("\r\n", "\n")


def workbook(script):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("The Ferry",), (), ("Character", "Dialogue"), *rows_of(script)]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def tei(script):
    def element(line):
        if not isinstance(line, Speech):
            tag = "stage" if isinstance(line, Direction) else "head"
            return f"<{tag}>{escape(line.text)}</{tag}>"
        stage = f"<stage>({escape(line.parenthetical)})</stage>" if line.parenthetical else ""
        return f"<sp>\n<speaker>{line.speaker}.</speaker>{stage}\n<p>{escape(line.text)}</p>\n</sp>"

    body = "\n".join(map(element, script))
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>\n{body}\n</body></text></TEI>'


def subtitles(script, format):
    events = pysubs2.SSAFile()
    for index, line in enumerate(script):
        event = pysubs2.SSAEvent(start=index * 300, end=index * 300 + 250, text=f"[{line.text}]")
        if isinstance(line, Speech):
            event.name = line.speaker
            event.text = said(line) if format == "ass" else f"{line.speaker}: {said(line)}"
        events.append(event)
    return events.to_string(format)


def voiced_vtt(script):
    captions = paragraphs(script, cue="<v {}>", case=str.title, heading="[{}]")
    timed = (
        f"cue-{n}\n00:{n % 60:02}.000 --> 00:{n % 60:02}.900\n{text}"
        for n, text in enumerate(captions)
    )
    return "WEBVTT\n\nNOTE Checked: twice\n\n" + "\n\n".join(timed) + "\n"


def word(script, layout):
    document, file = docx.Document(), io.BytesIO()
    if layout == "table":
        table = document.add_table(0, 2)
        for texts in rows_of(script):
            for cell, text in zip(table.add_row().cells, texts, strict=True):
                cell.text = text
    elif layout == "screenplay":
        for kind, text in elements(script):
            document.add_paragraph(text).paragraph_format.left_indent = Inches(INDENTS[kind] / 10)
    else:
        document.add_heading("The Ferry", 0)
        for text in paragraphs(script):
            document.add_paragraph(text)
    document.save(file)
    return file.getvalue()


def pdf(text, rows_on_a_page=50):
    file, rows = io.BytesIO(), text.split("\n")
    canvas = Canvas(file)
    for number, start in enumerate(range(0, len(rows), rows_on_a_page), 1):
        canvas.setFont("Courier", 12)
        canvas.drawString(520, 810, f"{number}.")
        for index, row in enumerate(rows[start : start + rows_on_a_page]):
            indent = len(row) - len(row.lstrip())
            canvas.drawString(50 + indent * 7.2, 780 - index * 12, row.strip())
        canvas.showPage()
    canvas.save()
    return file.getvalue()


TEXT_FORMATS = {
    "transcript.txt": transcript,
    "play.txt": lambda script: transcript(script, "\n\n", 70, cue="{}. "),
    "screenplay.txt": indented,
    "script.fountain": fountain,
    "script.fdx": fdx,
    "transcript.md": lambda script: transcript(
        script, "\n\n", cue="**{}:** ", direction="*{}*", heading="## {}"
    ),
    "wiki.html": wiki,
    "table.html": wiki_table,
    "screenplay.html": lambda script: page(f"<pre>{escape(indented(script))}</pre>"),
    "classes.html": classed_page,
    "lines.csv": separated,
    "lines.tsv": lambda script: separated(script, "\t", ("Character", "Dialogue")),
    "play.xml": tei,
    "film.srt": lambda script: subtitles(script, "srt"),
    "film.vtt": voiced_vtt,
    "film.ass": lambda script: subtitles(script, "ass"),
}
BINARY_FORMATS = {
    "transcript.docx": lambda script: word(script, "transcript"),
    "screenplay.docx": lambda script: word(script, "screenplay"),
    "table.docx": lambda script: word(script, "table"),
    "lines.xlsx": workbook,
    "screenplay.pdf": lambda script: pdf(indented(script)),
    "transcript.pdf": lambda script: pdf(transcript(script, width=66)),
}
