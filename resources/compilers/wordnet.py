"""The bundled concept space."""

from pathlib import Path

from spacy_msa.concepts.catalogue import Entry
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.postings import count_terms
from spacy_msa.concepts.writer import ArrayWriter, finish_space, workspace
from spacy_msa.corpora.wordnet import articles

from .princeton import licence, open_wordnet

PARAMETERS = Parameters(idf_power=1.5, max_expanded=50, weighting="inherit", damping=0.4)


def compile_into(folder: Path) -> None:
    (folder / "LICENSE.txt").write_text(licence(), "ascii")
    with open_wordnet() as wordnet, workspace(folder) as (catalogue, scratch):
        index = ArrayWriter(folder, scratch)
        for number, article in enumerate(articles(wordnet)):
            entry = Entry.of(article)
            catalogue.add_article(entry)
            index.add(number, entry, count_terms(article._replace(title="", see_also=())))
        finish_space(
            folder,
            catalogue,
            parameters=PARAMETERS,
            name="wordnet",
            corpus="WordNet 3.0",
            licence="WordNet 3.0 licence, Princeton University",
            **index.finish(),
        )
