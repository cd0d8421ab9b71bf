"""From a model's expressions to a flat model.

terms.py gives every other nested node a variable, globals.py posts global
constraints, and program.py takes the constraints that must hold through these. source.py gives the
result to the driver.
"""
