"""Repeats the script paper's experiment on any corpus (Rodrigo 2017, "Experiments")."""
