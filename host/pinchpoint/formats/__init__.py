"""Reads the JSON and TOML files that users keep, and explains what is wrong with one."""
