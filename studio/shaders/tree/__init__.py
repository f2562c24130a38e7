"""A shader as a typed syntax tree, for translating it from one language to another."""
