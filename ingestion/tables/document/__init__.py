"""Tables among the other blocks of their document: captions, scales from elsewhere, the primary statements."""
