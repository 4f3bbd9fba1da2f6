"""Files and streams to posts, and back."""
