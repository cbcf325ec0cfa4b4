"""Answers in words: which documents, which passages, which sentences, and the reply that quotes them."""
