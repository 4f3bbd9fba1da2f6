import sys

from spacy_msa.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
