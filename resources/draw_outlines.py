"""Write outlines.json.gz, the report's map, from Natural Earth's 1:50m shapefiles.

    pip install pyshp shapely
    python resources/draw_outlines.py FOLDER_OF_CULTURAL_SHAPEFILES

Each layer is one SVG path, in twentieths of a degree east and south of 0°, 0°.
"""

import gzip
import json
import sys
from pathlib import Path

import numpy as np
import shapefile
from shapely import get_parts
from shapely.geometry import shape

LAYERS = {"provinces": "admin_1_states_provinces_lakes", "countries": "admin_0_countries_lakes"}
STEPS_PER_DEGREE = 20
TOLERANCE_DEGREES = 0.08


def path_of(file: Path) -> str:
    rings = []
    for area in shapefile.Reader(file).shapes():
        for polygon in get_parts(shape(area).simplify(TOLERANCE_DEGREES)):
            points = np.round(np.array(polygon.exterior.coords) * [1, -1] * STEPS_PER_DEGREE)
            steps = np.diff(points[:-1], axis=0, prepend=[[0, 0]]).astype(int)
            (x, y), *rest = steps.tolist()
            rings.append(f"M{x} {y}l{' '.join(f'{east} {south}' for east, south in rest)}z")
    return "".join(rings).replace(" -", "-")


def main(folder: Path) -> None:
    layers = {name: path_of(folder / f"ne_50m_{file}.shp") for name, file in LAYERS.items()}
    packed = gzip.compress(json.dumps({"steps": STEPS_PER_DEGREE} | layers).encode(), mtime=0)
    Path(__file__).with_name("outlines.json.gz").write_bytes(packed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
