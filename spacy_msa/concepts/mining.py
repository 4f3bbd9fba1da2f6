"""Mine the rule table from "See also" lists.

Every rule has one antecedent and one consequent. So if T says which concepts each transaction
holds, the product TᵀT holds every support that Apriori would count.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.concepts.folder import growing, write_array

RULE = np.dtype(
    [("antecedent", "<u4"), ("consequent", "<u4"), ("support", "<u4"), ("confidence", "<f4")]
)
_ANTECEDENTS_AT_ONCE = 20_000

Rules = NDArray[np.void]


def mine(see_also: NDArray[np.int32], concepts: int) -> Iterator[Rules]:
    """The rules, in blocks of rising antecedents, from rows of (article, target)."""
    articles, targets = see_also[see_also[:, 0] != see_also[:, 1]].T
    places = (np.concatenate([articles, articles]), np.concatenate([articles, targets]))
    held = csr_array((np.ones(len(places[0]), bool), places), shape=(concepts, concepts))
    transactions = held.astype(np.int32)
    holders = transactions.T.tocsr()
    counts = np.diff(holders.indptr)
    for first in range(0, concepts, _ANTECEDENTS_AT_ONCE):
        supports = (holders[first : first + _ANTECEDENTS_AT_ONCE] @ transactions).tocoo()
        rules = np.empty(supports.nnz, RULE)
        rules["antecedent"], rules["consequent"] = supports.row + first, supports.col
        rules["support"] = supports.data
        rules["confidence"] = supports.data / counts[rules["antecedent"]]
        yield rules[rules["antecedent"] != rules["consequent"]]


def write_rules(folder: Path, blocks: Iterable[Rules], concepts: int) -> int:
    """Write blocks of rising antecedents, and return the number of rules."""
    sizes = np.zeros(concepts + 1, np.int64)
    transactions = np.zeros(concepts, np.uint32)
    with (
        growing(folder, "rule_consequents") as consequents,
        growing(folder, "rule_supports") as supports,
        growing(folder, "rule_confidences") as confidences,
    ):
        for rules in blocks:
            # The most confident come first, so that expansion can stop at its threshold.
            order = np.lexsort((rules["consequent"], -rules["confidence"], rules["antecedent"]))
            rules = rules.take(order)
            np.add.at(sizes, rules["antecedent"] + 1, 1)
            counts = (rules["support"] / rules["confidence"]).round().clip(max=2**31)
            np.maximum.at(transactions, rules["antecedent"], counts.astype(np.uint32))
            consequents.extend(rules["consequent"])
            supports.extend(rules["support"])
            confidences.extend(rules["confidence"])
    write_array(folder, "rule_starts", sizes.cumsum())
    write_array(folder, "transactions", transactions)
    return consequents.size
