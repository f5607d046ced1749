from config.status import given_up, pages

__all__ = ["given_up", "pages"]
