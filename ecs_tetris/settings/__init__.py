"""Reads TOML files, and checks their values against the tables that declare them."""
