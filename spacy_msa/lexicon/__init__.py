"""What is known about English words: WordNet, function words and Brown corpus counts."""
