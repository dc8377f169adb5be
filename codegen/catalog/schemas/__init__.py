"""A manifest's schema as a model is shown it, folded to fit a budget."""
