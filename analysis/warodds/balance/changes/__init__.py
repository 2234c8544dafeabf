"""What differs between two pricings that rolled the same dice, apart from noise."""

SMALLEST_CHANGE = 0.01
"""Paired trials can show a change of a fraction of a percent, which no designer would act on."""
