from config.status import pages

__all__ = ["pages"]
