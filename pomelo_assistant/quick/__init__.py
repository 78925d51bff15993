"""The quick path: everyday sentences become calls without a model."""
