"""What `--processes` gains, and whether the output stays the same."""

from pathlib import Path
from tempfile import TemporaryDirectory

from loky import cpu_count

from benchmarks.command_cost import command_cost
from benchmarks.dask_cluster import write_posts
from benchmarks.harness import table, tweets


def report(data: Path, count: int | None = None) -> str:
    texts = tweets(data, count)
    with TemporaryDirectory() as scratch:
        posts = write_posts(Path(scratch, "posts.jsonl"), texts)
        outputs = {processes: Path(scratch, f"{processes}.jsonl") for processes in (1, cpu_count())}
        costs = {
            processes: command_cost("normalize", posts, "-o", output, "--processes", processes)
            for processes, output in outputs.items()
        }
        rows = [
            (
                processes,
                f"{len(texts) / taken:,.0f}",
                f"{costs[1][0] / taken:.2f}",
                f"{memory:,.0f} MB",
                "yes" if outputs[processes].read_bytes() == outputs[1].read_bytes() else "no",
            )
            for processes, (taken, memory) in costs.items()
        ]
    header = [f"Processes for {len(texts):,} posts", "Posts/s", "Speed-up", "Peak memory"]
    return table([*header, "Same output"], rows)
