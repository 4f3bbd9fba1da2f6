import gzip
import json
import time
from pathlib import Path

import pytest

from spacy_msa.distributed import blocks
from spacy_msa.distributed.job import open_job
from spacy_msa.errors import InputError
from spacy_msa.posts.options import ReadOptions

cluster = pytest.importorskip("benchmarks.dask_cluster")

EXAMPLES = Path(__file__).parents[2] / "examples" / "posts.jsonl"


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "MIN_BLOCK_BYTES", 4000)


@pytest.fixture
def on_cluster(cli, client, tmp_path):
    return lambda *args: cli(*args, "--scheduler", client.scheduler.address, "-o", tmp_path / "out")


@pytest.fixture
def files(tmp_path):
    """The examples, then their texts without ids: compressed, as a table and as lines."""
    texts = [json.loads(line)["text"] for line in EXAMPLES.read_bytes().splitlines()]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts[::3])
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    (tmp_path / "b.csv").write_text('Tweet;n\n"two\nlines";1\n')
    (tmp_path / "c.jsonl").write_text("")
    (tmp_path / "d.txt").write_text("\n".join(texts), "utf-8")
    return [EXAMPLES, f"file://{tmp_path}/*.*"]


@pytest.mark.parametrize(
    "job",
    [
        "normalize --mentions mask",
        "dedup",
        "dedup --keep fullest",
        "dedup --annotate --window 30",
    ],
)
def test_the_parts_are_what_one_process_writes(cli, on_cluster, files, tmp_path, job):
    name, *options = job.split()
    alone, shared = cli(name, *files, *options), on_cluster(name, *files, *options)
    assert (shared.returncode, shared.stderr) == (0, alone.stderr)
    assert cluster.lines_of(tmp_path / "out") == alone.stdout.encode().splitlines()
    assert len(list((tmp_path / "out").iterdir())) > 10


def test_authors_and_retweet_flags_reach_the_judge(on_cluster, tmp_path):
    rows = "1,ann,false,I am safe\n2,bo,false,I am safe\n3,cy,true,I am safe\n"
    (tmp_path / "posts.csv").write_text(f"id,author,is_retweet,text\n{rows}")
    on_cluster("dedup", tmp_path / "posts.csv")
    assert [json.loads(line)["id"] for line in cluster.lines_of(tmp_path / "out")] == ["1", "2"]


def test_a_killed_worker_changes_no_verdict(cli, client, on_cluster, tmp_path):
    job = ("dedup", EXAMPLES, "--annotate", "--window", "6h")
    with cluster.losing_a_worker(client, after_tasks=3):
        assert on_cluster(*job).returncode == 0
    lines = cluster.lines_of(tmp_path / "out")
    assert lines == cli(*job).stdout.encode().splitlines()
    assert any(json.loads(line)["duplicate_of"] for line in lines)


def test_a_broken_record_is_named_by_its_line_in_the_file(on_cluster, tmp_path, caplog):
    path = tmp_path / "a.jsonl"
    path.write_text('{"text": "a post"}\n' * 900 + '{"text\n' * 2)
    assert on_cluster("normalize", path, "--skip-bad").returncode == 0
    assert "line 901" in caplog.text and "Skipped 2 broken records." in caplog.text
    failed = on_cluster("normalize", path)
    assert failed.returncode == 1 and "a.jsonl, line 901" in failed.stderr
    assert len(cluster.lines_of(tmp_path / "out")) == 900


def test_a_failure_waits_for_the_tasks_that_are_still_running(client, tmp_path):
    def fields_of(posts):
        if posts[0].text == "broken":
            time.sleep(0.3)
            raise InputError("broken")
        time.sleep(1)
        (tmp_path / "ended").touch()
        return [{}]

    for name in ("broken", "slow"):
        (tmp_path / f"{name}.txt").write_text(name)
    where = client.scheduler.address, [f"{tmp_path}/*.txt"], f"{tmp_path}/out"
    with pytest.raises(InputError, match="broken"), open_job(*where, ReadOptions()) as job:
        job.write_all(fields_of)
    assert {path.name for path in tmp_path.iterdir()} == {"broken.txt", "slow.txt", "ended"}


def test_workers_know_each_posts_language(on_cluster, tmp_path):
    (tmp_path / "a.csv").write_text("text,lang\nthx ppl,en\nthx ppl,de\n")
    assert on_cluster("normalize", tmp_path / "a.csv").returncode == 0
    assert [b"thanks" in line for line in cluster.lines_of(tmp_path / "out")] == [True, False]


def test_a_second_run_leaves_none_of_the_first_parts(on_cluster, tmp_path):
    (tmp_path / "a.txt").write_text("one post")
    for path in (EXAMPLES, tmp_path / "a.txt"):
        assert on_cluster("normalize", path).returncode == 0
    assert len(cluster.lines_of(tmp_path / "out")) == 1


def test_a_folder_of_other_files_is_left_alone(on_cluster, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "notes.txt").write_text("mine")
    assert "holds other files" in on_cluster("normalize", EXAMPLES).stderr
    assert cluster.lines_of(tmp_path / "out") == [b"mine"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["normalize", "-", "-o", "out"], "stream"),
        (["normalize", EXAMPLES, "-o", "out.csv"], "folder of JSON Lines parts"),
        (["dedup", EXAMPLES, "-o", "out", "--state", "state"], "--state"),
    ],
)
def test_what_a_cluster_cannot_do_is_refused(cli, tmp_path, monkeypatch, args, cause):
    monkeypatch.chdir(tmp_path)
    result = cli(*args, "--scheduler", "local")
    assert result.returncode == 1 and cause in result.stderr
