"""Reading a message once: its spans, the role of each, and what kind of request it is."""
