"""From resolved tokens to terms."""

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import kernel
from spacy_msa.arrays.keys import Records
from spacy_msa.reading import records
from spacy_msa.reading.numbers import may_join
from spacy_msa.reading.records import CASHTAG, HASHTAG


@kernel(same_types=True)
def expand(
    tokens: Records,
    starts: NDArray,
    words: Records,
    options: Records,
    option_terms: Records,
    terms: Records,
    term_starts: NDArray,
    numbers: NDArray,
) -> int:
    """Fill `terms` and `term_starts`. Give the count of the places put in `numbers`.

    Those are the numbers that a neighbour may belong to, as in "2.5 million", "-3" and "£3m".
    """
    count, number_count = 0, 0
    for post in range(len(starts) - 1):
        tag, start, end, opening = 0, 0, 0, count
        for at in range(starts[post], starts[post + 1]):
            token, made = tokens[at], count
            if not token["flags"] & records.IN_TAG:
                tag = token["row"] if HASHTAG <= token["kind"] <= CASHTAG else 0
                start, end, opening = token["start"], token["end"], count
            if token["option"]:
                for each in range(
                    options[token["option"]]["start"], options[token["option"]]["end"]
                ):
                    terms[count] = option_terms[each]
                    count += 1
            elif token["kind"] != HASHTAG:
                terms[count]["row"], terms[count]["kind"] = (
                    token["row"],
                    words[token["row"]]["kind"],
                )
                terms[count]["flags"] = token["flags"] & (records.CAPITALISED | records.SHOUTED)
                count += 1
            for each in range(made, count):
                terms[each]["tag"], terms[each]["start"], terms[each]["end"] = tag, start, end
                terms[each]["flags"] |= records.FIRST if each == opening else 0
        term_starts[post + 1] = count
        for at in range(term_starts[post], count):
            if may_join(terms[term_starts[post] : count], at - term_starts[post], words):
                numbers[number_count] = at
                number_count += 1
    return number_count
