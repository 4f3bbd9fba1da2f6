"""What others have published on the public sets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Published:
    system: str
    source: str
    r: float | None = None
    rho: float | None = None
    mse: float | None = None
    f1: float | None = None


_MICROBLOGS = "Alnajran et al. 2018, on a random sample"
_WIKIPEDIA = "Shalaby and Zadrozny 2017, on all of Wikipedia"
_SEMEVAL = "Xu, Callison-Burch and Dolan 2015"

PUBLISHED = {
    "tweet-news": (
        Published("TF-IDF", _MICROBLOGS, 0.710, 0.652, mse=1.40),
        Published("LSA", _MICROBLOGS, 0.675, 0.569, mse=1.33),
        Published("STASIS", _MICROBLOGS, 0.709, 0.657, mse=0.82),
    ),
    "pit2015-test": (Published("Best SemEval-2015 entries", _SEMEVAL, r=0.619, f1=0.674),),
    "lee50": (Published("ESA", _WIKIPEDIA, 0.73, 0.61), Published("MSA", _WIKIPEDIA, 0.75, 0.62)),
    "mc30": (Published("MSA", _WIKIPEDIA, 0.91, 0.87),),
    "rg65": (Published("MSA", _WIKIPEDIA, 0.87, 0.86),),
    "ws353": (Published("MSA", _WIKIPEDIA, 0.69, 0.73),),
    "ws353-sim": (Published("MSA", _WIKIPEDIA, 0.77, 0.77),),
    "ws353-rel": (Published("MSA", _WIKIPEDIA, 0.66, 0.71),),
    "men": (Published("MSA", _WIKIPEDIA, 0.73, 0.75),),
}
