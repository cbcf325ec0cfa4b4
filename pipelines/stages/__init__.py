"""The Haystack components. Each sends what it has to one named output, and `assistant.py` says where that leads."""
