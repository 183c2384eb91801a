"""The rules. `stacking.py` lists the stock systems; `mods/` has the optional ones."""
