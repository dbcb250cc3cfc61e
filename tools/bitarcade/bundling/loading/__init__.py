"""The order in which a V1 loads a program's modules."""
