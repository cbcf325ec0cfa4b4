"""Writing replies."""
