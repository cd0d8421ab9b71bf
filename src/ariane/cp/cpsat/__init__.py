"""CP-SAT as a back end.

The model is lowered as for our own engine, so that arithmetic and undefined terms mean the same.
recording.py notes what that posts, translation.py says it again to CP-SAT, and search.py runs it.
"""
