from conversations.agent import Phrasebook

PHRASES = Phrasebook("staff")
