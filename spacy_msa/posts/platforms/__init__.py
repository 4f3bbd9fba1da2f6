"""One module for each platform or collector. Every module here is found and used.

A module has `SHAPES` for JSON, `TABLES` for tables, or both: sets of keys, of which a record must
have one whole. A table's names may be spelt loosely, so look them up with `cell`. The module's
`read(record)` returns a `Found` for a post, a list of the records inside a wrapper (empty for a
record that holds no post, `NO_POST` if it has a text all the same), or None if the record is not
the platform's after all.

- X: API v1.1 and v2, Gnip, twarc, twint, rtweet, minet, NodeXL: Long posts and retweets are made
  whole where the record allows. R's `<U+2019>` and twarc's escapes are undone.
- X archive: the zip or `tweets.js`: Long texts come from `note-tweet.js` and the author from
  `account.js`, if they lie beside it. Cut retweets stay cut.
- Mastodon: statuses, threads, streams, `outbox.json` or the zip: Without HTML, content warning or a
  quote's `RE:` line. A stream's edits are passed over.
- Bluesky: posts, feeds, threads, repositories, the Python SDK, Jetstream v1 and v2: Links are
  whole; a card's or quoted post's is appended. Jetstream's time is the relay's, since authors can
  backdate.
- Reddit: dumps, API: Title and body, without Markdown, notices of removal or what a comment quotes.
  A GIF becomes its link.
- Telegram: `result.json`, Telethon: One chat or an account, of any size. In an account an id is
  `CHAT/MESSAGE`, and the field `chat` is added. Links open for members.
- WhatsApp: a chat's text or zip: From Android or iOS. Times are the phone's, read as UTC.
- Slack: export, API: Mentions and links become plain text.
- Facebook, Instagram, Messenger: downloads as JSON: Meta's garbled accents and emoji are undone.
- YouTube comments: youtube-comment-downloader, yt-dlp, API: The downloaders' times are approximate.
- TikTok: Research API, Apify.
- CrowdTangle: The message, or else the image's or link's text.
- Meta Content Library, Threads API, Meltwater, Talkwalker, weibo-crawler: Read by their column
  names.
- Zeeschuimer: X, TikTok, Instagram and Threads.
- Elasticsearch, Kibana: Any of these inside `_source`.
- RSS, Atom: Each item's title and summary.
"""
