"""The finite-domain store as a back end.

loading.py posts a flat model to it, bounding.py leaves every domain finite, search.py counts, lists
and optimises, and observer.py tells a trace of that.
"""
