"""The one reading of posts, from their texts to a Batch of terms. Every job starts from it."""
