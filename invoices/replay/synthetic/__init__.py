"""An invented year of a hotel's invoices. What was right comes from the story alone: nothing here imports the rules."""

from invoices.replay.synthetic.year import SEED, write_year

__all__ = ["SEED", "write_year"]
