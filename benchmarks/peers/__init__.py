"""How the other solvers are driven, and the yardsticks written for want of one."""
