"""The application without a front end: screens, sessions and input, as plain data."""
