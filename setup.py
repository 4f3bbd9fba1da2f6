"""Where the packages are. `components` and `resources` are installed inside `spacy_msa`."""

from setuptools import find_packages, setup

setup(
    package_dir={
        "spacy_msa": "spacy_msa",
        "spacy_msa.components": "components",
        "spacy_msa.resources": "resources",
    },
    packages=[
        *find_packages(include=["spacy_msa*"]),
        "spacy_msa.components",
        "spacy_msa.resources",
    ],
    package_data={
        "": ["py.typed", "*.pyi", "*.html", "*.css", "*.js"],
        "spacy_msa.resources": [
            "*.tsv",
            "*.txt",
            "*.json",
            "*.gz",
            "languages/*",
            "vectors/*",
            "names/model.npz",
        ],
    },
)
