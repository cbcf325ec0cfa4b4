"""An analyst's whole jobs, each composed of look-ups."""
