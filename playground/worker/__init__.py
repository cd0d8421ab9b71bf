"""What runs in the browser, between the page and ariane."""
