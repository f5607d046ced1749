from hotel.imports.handbook import HANDBOOK
from hotel.imports.reservations import RESERVATIONS
from hotel.imports.rooms import ROOMS

KINDS = [ROOMS, RESERVATIONS, HANDBOOK]
