"""The records of Instagram's and Threads' web clients, which Zeeschuimer collects."""

from spacy_msa.posts.found import Found, Record, at, objects

SHAPES = [{"code", "caption", "pk"}, {"code", "caption", "taken_at"}, {"code", "pk", "media_type"}]
SHAPES += [{"shortcode", "edge_media_to_caption"}]


def read(post: Record) -> Found:
    edges = objects(at(post, "edge_media_to_caption", "edges"))
    reposted = at(post, "text_post_app_info", "share_info", "reposted_post", "caption")
    caption = edges[0].get("node") if edges else post.get("caption") or reposted
    author = at(post, "user", "username") or at(post, "owner", "username")
    code = post.get("code") or post.get("shortcode")
    site = f"threads.com/@{author}/post" if post.get("text_post_app_info") else "instagram.com/p"
    return Found(
        post,
        caption if isinstance(caption, str) else at(caption, "text") or "",
        time=post.get("taken_at") or post.get("taken_at_timestamp"),
        author=author,
        link=f"https://www.{site}/{code}" if code else "",
        is_private=any(at(post, key, "is_private") is True for key in ("user", "owner")),
    )
