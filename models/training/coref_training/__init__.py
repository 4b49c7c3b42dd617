"""Trains and exports the models that coref-stream ships."""
