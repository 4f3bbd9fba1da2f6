"""The Lucene engine, reached through Pyserini."""
