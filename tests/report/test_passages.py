import random

from gowdb.views.report.passages import Example, Passages


def test_a_long_passage_is_cut_around_its_marks():
    chance = random.Random(0)
    for _ in range(300):
        text = "".join(chance.choices(chance.choice(["ab é𝒳 ", "漢字"]), k=chance.randint(9, 3000)))
        start = chance.randrange(len(text) - 5)
        passages = Passages()
        place, first, last = passages.quote(Example(text, [start, start + 5]))
        [kept] = passages.all()[place]
        assert kept[first:last] == text[start : start + 5]
        assert kept == text if len(text) <= 600 else len(kept) <= 810


def test_a_passage_is_kept_once():
    passages = Passages()
    quotes = [passages.quote(Example("Hard water.", marks)) for marks in ([0, 4], [5, 10])]
    assert quotes == [[0, 0, 4], [0, 5, 10]]
    assert passages.all() == [("Hard water.",)]
