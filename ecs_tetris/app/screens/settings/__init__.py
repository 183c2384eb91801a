"""The settings screens, built from the settings' own declarations."""
