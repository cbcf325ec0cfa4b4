"""Making the weights by which a phrase is bound to a figure. See training/README.md."""
