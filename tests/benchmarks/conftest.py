"""A tiny folder of corpora, in the layout that the benchmarks read. All of it is model-written."""

import json
import runpy
import sys
from pathlib import Path

import pandas as pd
import pytest

from tests.conftest import EXAMPLES

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"

TAGGED = {
    "inspec": "the/dt heat/nn pump/nn warms/vbz the/dt old/jj school/nn ./punct",
    "semeval": "the/dt heat/nn pumps/nns warm/vbp the/dt old/jj school/nn ./punct",
    "deft": "la/det pompe/nc thermique/adj chauffe/v une/det école/nc ./ponct",
}
KEYS = {"inspec": "heat pump", "semeval": "heat pump", "deft": "pompe thermique"}
TREE = (
    "(ROOT (S (NP (DT The) (JJ old) (NN pump)) (VP (VBD flooded) (NP (DT the) (NN cellar)) "
    "(PP (IN in) (NP (NN winter)))) (. .)))"
)
GRAPH = """strict graph "" {
\t1\t[lem=printer, pos=X];
\t2\t[lem=need, pos=X];
\t3\t[lem=new, pos=X];
\t4\t[lem=cartridge, pos=X];
\t1 -- 2\t[weight=4];
\t2 -- 4\t[weight=3];
\t3 -- 4\t[weight=2];
}
"""


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpora")

    def save(name, *lines):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("\n".join(lines) + "\n", encoding="utf-8")

    texts = {path.stem: path.read_text() for path in sorted(EXAMPLES.glob("repairs/*"))}
    labelled = [
        json.dumps({"id": id_, "text": text, "keyphrases": [id_.replace("-", " ")]})
        for id_, text in texts.items()
    ]
    save("inspec_test.jsonl", *labelled[:6])
    tuning = ("inspec_train", "inspec_validation", "kpcrowd_train", "semeval2010_train")
    for i, name in enumerate(tuning):
        save(f"tuning/{name}.jsonl", *labelled[6 + i :: 4])

    save("labelled/cranfield.jsonl", *labelled)
    question = {"text": "what furs up kettles with limescale .", "relevant": ["kettle"]}
    save("labelled/cranfield_queries.jsonl", json.dumps(question))

    tickets = pd.read_csv(EXAMPLES / "tickets.csv").rename(columns={"desk": "label"})
    tickets = tickets[tickets["label"].isin(["delivery", "account", "size"])]
    save("labelled/tickets.jsonl", tickets.to_json(orient="records", lines=True).strip())

    speeches = []
    for i, text in enumerate(texts.values()):
        year = 1862 + i if i < 2 else 1900 + 5 * i
        speech = {"id": f"{year}_abraham_lincoln_r", "year": year}
        speech["party"] = "Democratic" if i % 2 else "Republican"
        speech["text"] = f"{text} Emancipation brings real freedom and good health care."
        speeches.append(json.dumps(speech))
    save("sotu.jsonl", *speeches)

    for name, line in TAGGED.items():
        for id_ in ("a", "b"):
            save(f"boudin2013/{name}/{id_}.pre", line, line)
        save(f"boudin2013/references/{name}.ref", f"a\t{KEYS[name]}", f"b\t{KEYS[name]}")
    for name, gold in (("literature", "GROUNDTRUTH-3kw.lst"), ("questions", "GROUNDTRUTH.lst")):
        save(f"boukhatem2023/{name}/question-1.txt", "My printer needs a new cartridge.")
        save(f"boukhatem2023/{name}/{gold}", "question-1.txt printer")
    save("boukhatem2023/benepar-graphs/question-1-constituency.dot", GRAPH)
    save("treebanks/tiny.ptb", TREE)
    return root


@pytest.fixture
def run(monkeypatch, capsys, one_parser):
    """Runs a script in this process, which has the models loaded, and gives its lines as words."""

    def run_script(script, *arguments):
        monkeypatch.syspath_prepend(BENCHMARKS)
        monkeypatch.setattr(sys, "argv", [script, *map(str, arguments)])
        try:
            runpy.run_path(str(BENCHMARKS / script), run_name="__main__")
        except SystemExit as stopped:
            assert not stopped.code
        return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]

    return run_script
