"""Reasoning as a person does on the pencil grid; hints and diagnosis. All of it is data, not words."""
