import pytest

from mummery_engine.corpus.compiling import compile_scripts
from mummery_engine.experiment.findings import best_combinations, check_findings
from mummery_engine.experiment.grid import COMBINATIONS, DEFAULT, GRID, Cell, Plan
from mummery_engine.experiment.measures import Result, measure
from mummery_engine.lines import Heading, Source, Speech
from mummery_engine.pieces import Piece
from mummery_engine.scenes.paper import END_SCENE
from mummery_engine.script import Script, Work


def results(length, copied, windows=100):
    return {cell: Result(cell, (length(cell),), windows, copied(cell)) for cell in COMBINATIONS}


def verdicts(*arguments):
    return [finding.held for finding in check_findings(results(*arguments))]


def test_no_two_scripts_of_the_grid_share_a_seed():
    seeds = {request.seed for cell in GRID for request in Plan().requests(cell)}
    assert len(seeds) == (54 + 3 + 1) * 25


def test_length_counts_written_lines_and_similarity_counts_eight_word_windows():
    words = "One two three four five six seven eight nine ten."
    source = Speech("A", words, sources=(Source(words, "a.txt", 1),))
    corpus = compile_scripts([Script((Work("", "a.txt", "transcript", (source,)),))])
    scripts = [
        (Speech("B", "Two, THREE! Four five six seven eight nine zero zero."), END_SCENE),
        (Heading("A ROOM"), Speech("B", "One two three four five six seven."), Speech("B", "No.")),
    ]
    pieces = [Piece("scene", "", 0, "", "", lines) for lines in scripts]
    result = measure(DEFAULT, pieces, corpus.originality)
    assert result.length == 2
    assert result.similarity == pytest.approx(1 / 3)


def test_results_like_the_papers_uphold_every_finding():
    def length(cell):
        return 5 - cell.order + (cell.method == "scriptlist")

    assert verdicts(length, lambda cell: 20 * cell.order) == [True] * 4


def test_opposite_results_uphold_none():
    def length(cell):
        return 5 + cell.order + (cell.method == "byline")

    assert verdicts(length, lambda cell: 100 // cell.order) == [False] * 4


def test_a_gap_that_chance_could_explain_does_not_hold():
    lucky = Cell("scriptlist", 2, 1, 75)
    finding = check_findings(results(lambda cell: 9 if cell == lucky else 2, lambda _: 0))[1]
    assert not finding.held
    assert "chance" in finding.evidence


def test_copying_gets_no_verdict_without_long_lines():
    assert verdicts(lambda _: 2, lambda _: 0, 0) == [True, False, False, None]


def test_the_ten_best_are_both_long_and_new():
    table = results(lambda cell: cell.attempts + cell.matches, lambda cell: 20 * cell.order)
    best = [result.cell for result in best_combinations(table)]
    assert len(best) == 10
    assert {(cell.order, cell.attempts) for cell in best[:6]} == {(2, 75)}
    assert all(cell.order < 4 and cell.attempts > 25 for cell in best)
