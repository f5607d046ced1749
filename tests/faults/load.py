"""The work that goes on while things are killed, and the ledger of what was acknowledged."""

import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from tests.faults.client import WrongAnswer

TOWELS = 3  # two, and then one more


@dataclass
class Ledger:
    """Kept by the clients alone, so that the database can be held against it."""

    files: dict = field(default_factory=dict)  # name: (kind, the keys of its records)
    turns: list = field(default_factory=list)  # (reservation, client_id, reply)
    checkouts: dict = field(default_factory=dict)  # reservation: the granted time, or None
    approvals: dict = field(default_factory=dict)  # reservation: (id, status)
    tasks: dict = field(default_factory=dict)  # reservation: the id of its finished task
    invoices: dict = field(default_factory=dict)  # number: (id, status)


class Work:
    """One client's rounds. Each round has records of its own, so its outcome is known beforehand."""

    def __init__(self, client, tokens, ledger):
        self.client, self.tokens, self.ledger = client, tokens, ledger
        self.today = datetime.now(UTC).date()

    def guests(self, name, *, approve):
        """Two stays arrive. One gets 13:00 at once and asks for towels; the other asks for 15:00 of a manager."""
        first, second = stays = f"{name}A", f"{name}B"
        dates = f"{self.today - timedelta(days=1)},{self.today + timedelta(days=1)}"
        self._load("rooms", name, "room,room_type", [f"{stay},Double" for stay in stays])
        rows = [f"{stay},{stay},Double,{dates},in_house" for stay in stays]
        self._load("reservations", name, "reference,room,room_type,arrival,departure,status", rows)
        links = {
            stay: self.client.send("POST", f"reservations/{stay}/guest-link/", self.tokens["admin"])["token"]
            for stay in stays
        }

        self._say(first, links, "Can I check out at 1 pm?", "granted")
        self.ledger.checkouts[first] = "13:00"
        task = self._say(first, links, "Please send two towels", "opened")
        self._say(first, links, "One more towel, please", "added")
        approval = self._say(second, links, "Can I check out at 3 pm?", "pending")

        decision = {"decision": "approve" if approve else "reject"}
        self.client.write(f"approvals/{approval}/decision/", self.tokens["admin"], json=decision)
        self.ledger.approvals[second] = (int(approval), "applied" if approve else "rejected")
        self.ledger.checkouts[second] = "15:00" if approve else None
        self.client.write(f"tasks/{task}/transition/", self.tokens["admin"], json={"status": "done"})
        self.ledger.tasks[first] = int(task)

    def payables(self, name, *, approve):
        """A vendor bills freight that is not on the order, and a person decides."""
        self._load("vendors", name, "code,name", [f"{name},Supplier {name}"])
        order = f"{name},{name},{self.today},Linen,10,20.00"
        self._load("orders", name, "order,vendor,date,description,quantity,unit_price", [order])
        invoice = {
            "vendor": name,
            "number": name,
            "order": name,
            "issue_date": str(self.today),
            "currency": "USD",
            "lines": [{"description": "Linen", "quantity": "10", "unit_price": "20.00"}],
            "charges": [{"description": "Freight", "amount": "45.00"}],
            "tax_total": "0.00",
            "total": "245.00",
        }
        number = self.client.write("invoices/", self.tokens["ap_clerk"], json=invoice)["id"]
        decision = {"decision": "approve" if approve else "reject", "reason": "As agreed by phone."}
        self.client.write(f"invoices/{number}/decision/", self.tokens["admin"], json=decision)
        self.ledger.invoices[name] = (number, "approved" if approve else "rejected")

    def _load(self, kind, name, header, rows):
        file = (f"{name}-{kind}.csv", "\n".join([header, *rows]).encode())
        answer = self.client.write(f"imports/{kind}/", self.tokens["admin"], files={"file": file})
        if answer["created"] != len(rows):
            raise WrongAnswer(f"{file[0]} holds new records only, but its import answered {answer}")
        self.ledger.files[file[0]] = (kind, [row.partition(",")[0] for row in rows])

    def _say(self, stay, links, text, status):
        """Return the id of the row that the reply's one receipt names."""
        message = {"text": text, "client_id": uuid.uuid4().hex}
        reply = self.client.write("chat/messages/", links[stay], keyed=False, json=message)["reply"]
        self.ledger.turns.append((stay, message["client_id"], reply))
        if [receipt["status"] for receipt in reply["receipts"]] != [status]:
            raise WrongAnswer(f"{stay} said {text!r}, which should be {status}, and got {reply}")
        return reply["receipts"][0]["target"].partition(":")[2]
