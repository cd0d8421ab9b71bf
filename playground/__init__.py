"""Builds ariane for WebAssembly, and the site that runs it in a browser."""
