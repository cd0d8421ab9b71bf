"""From a model's expressions to variables and propagators in the native store.

linear.py flattens sums, terms.py gives every other nested node a variable, globals.py posts global
constraints, and program.py takes the constraints that must hold through these.
"""
