"""Model-labelled examples, and the fitting of the `reply` method's weights to them."""
