"""The flat model, which stands between every front end and every back end."""
