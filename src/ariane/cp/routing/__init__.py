"""Vehicle routes in a model: their variables, and what their constraints come down to."""
