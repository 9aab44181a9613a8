"""How good a result is: scores, sweeps and the verdict."""
