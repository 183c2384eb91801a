"""Describes every setting: as a commented file, a JSON Schema and a page of the manual."""
