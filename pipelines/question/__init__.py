"""From a tagged message and its thread to a plan."""
