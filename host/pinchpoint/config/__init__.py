"""What a config file adds to the options: overrides, set-up steps and places to avoid."""

from pinchpoint.config.file import PATH_KEYS, Config, Override, load_config

__all__ = ["PATH_KEYS", "Config", "Override", "load_config"]
