"""Tiny benepar models, trained here on a few model-written trees until they give them back.

They exercise benepar's real loading and parsing code. They say nothing of its accuracy.
"""

import warnings
from types import SimpleNamespace

import nltk
import pytest
import torch
import transformers
from benepar.decode_chart import ChartDecoder
from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser

from gowdb.text.trees import from_brackets

TREES = [
    "(S (NP Dogs) (VP chase (NP cats) (PP in (NP the garden))) .)",
    # No dependency parse converts to this one, so a stored copy can only be benepar's.
    "(S (ODD (NP Owls) hunt) (NP small mice) .)",
    "(S (NP The printer) (VP refuses (S (VP to (VP print)))) .)",
    "(S (VP Restart (NP the server)) !)",
    "(NP (NP A graph) (PP of (NP words)))",
]
SMALL = {
    "t5": transformers.T5Config(
        d_model=32, d_kv=8, d_ff=32, num_layers=1, num_heads=2, dropout_rate=0.0
    ),
    "bert": transformers.BertConfig(
        hidden_size=32, intermediate_size=32, num_hidden_layers=1, num_attention_heads=2
    ),
}
TOKENIZERS = {"t5": "google-t5/t5-small", "bert": "google-bert/bert-base-cased"}


def example(bracketed):
    tree = nltk.Tree.fromstring(f"(TOP {bracketed})")
    words = tree.leaves()
    for position in tree.treepositions("leaves"):
        tree[position] = nltk.Tree("XX", [tree[position]])
    space_after = [word not in ".!" for word in words[1:]] + [False]
    return SimpleNamespace(words=words, space_after=space_after, tree=tree, pos=tree.pos)


def train(kind, folder):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    config = SMALL[kind]
    transformers.AutoTokenizer.from_pretrained(TOKENIZERS[kind]).save_pretrained(folder)
    config.save_pretrained(folder)
    examples = [example(tree) for tree in TREES]
    sizes = {"d_model": 64, "d_kv": 16, "d_ff": 64, "d_label_hidden": 64, "d_tag_hidden": 8}
    dropouts = ["morpho_emb_dropout", "relu_dropout", "residual_dropout", "attention_dropout"]
    hparams = HParams(
        **sizes,
        **dict.fromkeys(dropouts, 0.0),
        use_chars_lstm=False,
        use_pretrained=True,
        use_encoder=True,
        encoder_max_len=300,
        num_heads=2,
        num_layers=1,
        predict_tags=True,
        tag_loss_scale=1.0,
        force_root_constituent=True,
    )
    labels = ChartDecoder.build_vocab([each.tree for each in examples])
    parser = ChartParser({"XX": 0}, labels, None, hparams, pretrained_model_path=str(folder))
    [(_, batch)] = parser.encode_and_collate_subbatches(examples, 10_000)
    optimizer = torch.optim.Adam(parser.parameters(), lr=0.003)
    for _ in range(500):
        optimizer.zero_grad()
        loss = parser.compute_loss(batch)
        if loss < 0.01:
            break
        loss.backward()
        optimizer.step()
    weights = parser.state_dict()
    if kind == "bert":  # as in the published French and German models
        weights["pretrained_model.embeddings.position_ids"] = torch.arange(512)[None]
    torch.save(weights, folder / "benepar_model.bin")
    config.benepar = parser.config
    config.save_pretrained(folder)


@pytest.fixture(scope="session", params=list(SMALL))
def model(request, tmp_path_factory):
    """A model's folder. English models are built on T5, and others on encoders like BERT."""
    folder = tmp_path_factory.mktemp(request.param)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=".*arg_constraints")
        train(request.param, folder)
    return folder


@pytest.fixture(scope="session")
def taught():
    """The words and the spans of each tree that the models were taught."""
    return [(example(tree).words, from_brackets(tree)) for tree in TREES]
