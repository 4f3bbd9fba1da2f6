"""Tables in which more than one column could be meant."""

import pytest

from spacy_msa import SpacyMsaError, read_posts

EXACT, ROUNDED = "1752625196237750272", "1752625196237750000"


def read(path, **options):
    return [(post.id, post.text) for post in read_posts(path, **options)]


@pytest.mark.parametrize(
    "table",
    [
        "id,post,comment\n1,New menu,Cold\n2,New menu,Lovely",
        "post_id,comment_id,comment_text\n77,1,Cold\n77,2,Lovely",
        "post_id,comment_id,text\n77,1,Cold\n77,2,Lovely",
        "Post ID,Post Text,Comment ID,Comment\n77,New menu,1,Cold\n78,New cook,2,Lovely",
        "id,text,comment\n1,Cold,checked\n2,Lovely,unsure",
        "id,tweet,comment\n1,Cold,12\n2,Lovely,",
    ],
)
def test_a_row_that_is_a_comment_gives_the_comment(saved, table):
    assert read(saved("a.csv", table)) == [("1", "Cold"), ("2", "Lovely")]


def test_a_comment_has_its_own_time_and_author(saved):
    table = "post_date,comment_date,comment_author,comment\n2024-01-01,2024-01-02,bo,Cold"
    [post] = read_posts(saved("a.csv", table))
    assert (post.time.day, post.author) == (2, "bo")


def test_a_row_without_a_comment_s_id_has_its_post_s(saved):
    table = "post_id,comment_id,text\n77,,New menu\n77,1,Cold"
    assert read(saved("a.csv", table)) == [("77", "New menu"), ("1", "Cold")]


def test_a_comment_that_may_be_a_reader_s_note_must_be_settled(saved):
    path = saved("a.csv", "id,post,comment\n1,New menu,an advert\n2,New cook,unsure")
    with pytest.raises(SpacyMsaError, match=r"'post'.*'comment'.*--text-column"):
        read(path)
    assert read(path, text_column="post") == [("1", "New menu"), ("2", "New cook")]


def test_name_is_the_author_only_if_nothing_else_could_be(saved):
    assert next(read_posts(saved("a.csv", "name,text\nann,Hi"))).author == "ann"
    assert next(read_posts(saved("a.csv", "name,author,text\nt1_a,,Hi"))).author is None


def test_rounded_ids_give_times_but_no_links(saved, caplog):
    [post] = read_posts(saved("a.csv", f"tweet_id,text\n{ROUNDED},Hi"))
    assert (post.id, post.link, post.time.year) == (ROUNDED, None, 2024)
    assert "rounded" in caplog.text


def test_a_rounded_id_leaves_the_table_s_own_link(saved):
    link = f"https://x.com/ann/status/{EXACT}"
    [post] = read_posts(saved("a.csv", f"tweet_id,text,url\n{ROUNDED},Hi,{link}"))
    assert post.link == link


def test_among_exact_ids_one_may_end_in_zeros(saved, caplog):
    _, post = read_posts(saved("a.csv", f"tweet_id,text\n{EXACT},Hi\n{ROUNDED},Hi"))
    assert post.link.endswith(ROUNDED) and "rounded" not in caplog.text


def test_a_later_row_proves_the_order_of_dates(saved, caplog):
    path = saved("a.csv", "date,text\n01/01/2024,a\n01/02/2024,b\n13/02/2024,c")
    assert [post.time.month for post in read_posts(path)] == [1, 2, 2]
    assert not caplog.text
