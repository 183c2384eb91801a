"""The formats that boards, logs and games are written in, ours and those of other programs."""
