"""Flat views: charts, drawings and tables."""
