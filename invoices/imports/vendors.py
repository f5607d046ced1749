from dataclasses import replace
from datetime import datetime

from core.imports.kinds import Counts, Kind, listed
from core.imports.merging import Batch
from core.models import User
from core.tables.columns import Column, Row, Type
from invoices.imports.columns import CURRENCY, IBAN, PAYMENT_TERMS, text, words
from invoices.models import BankChange, Vendor
from invoices.rules.accounts import account_fault, not_among
from invoices.rules.keys import key
from invoices.selectors.vendors import twin_warning, twins_of
from invoices.services.locking import for_update
from invoices.services.vendors import (
    LONGEST_ACCOUNT,
    MOST_ACCOUNTS,
    priced_in_currency_of,
    request_bank_change,
    request_first_accounts,
    review_for_vendors,
    set_further_accounts,
)
from invoices.services.vouching import clerk_of, watching

MOST_NOTES = 20


def load(rows: list[Row], actor: User | None, now: datetime) -> Counts:
    codes = {row["code"] for row in rows}
    survivors = Vendor.objects.filter(former_codes__overlap=list(codes))
    merged = {code: vendor.code for vendor in survivors for code in vendor.former_codes}
    known = {vendor.code: vendor for vendor in for_update(Vendor.objects.filter(code__in=[r["code"] for r in rows]))}
    batch, touched, accounts, further, left_as_is = Batch(Vendor), [], [], [], 0
    for row in rows:
        values = row.pick("name", "category", "currency", "iban", "tax_id", "terms", "needs_order")
        if "aliases" in row:
            values["aliases"] = [alias.strip() for alias in row["aliases"].split("|") if alias.strip()]
        if any(len(alias) > 200 for alias in values.get("aliases", ())):
            row.reject("aliases", "An alias has at most 200 characters. Separate aliases with |.")
        if not key(row["code"]):
            row.reject("code", "A code needs a letter or a digit.")
        vendor = known.get(row["code"])
        if vendor is None and row["code"] in merged:
            continue
        # One that is on record already was not this file's doing.
        if row.get("iban") != (vendor and vendor.iban) and (fault := account_fault(row.get("iban", ""))):
            row.reject("iban", fault)
        if clerk_of(actor) and "needs_order" in values:
            # Not noted as seen, so that the same file does it when an approver loads it.
            left_as_is += values.pop("needs_order") != (vendor is None or vendor.needs_order)
        if vendor is None:
            vendor = batch.create(values, code=row["code"])
            touched.append(vendor)
        else:
            if "iban" in vendor.news(values):
                # Noted as seen, so that the same file does not ask again for a change that was refused.
                accounts.append((vendor, values["iban"]))
                batch.set(vendor, imported=vendor.imported | {"iban": values["iban"]})
            if batch.update(vendor, values):
                touched.append(vendor)
        if "other_ibans" in row and vendor.news({"other_ibans": (listed_accounts := _further_accounts(row))}):
            further.append((vendor, not_among(listed_accounts, [row.get("iban", vendor.iban)]), vendor.pk is None))
            batch.set(vendor, imported=vendor.imported | {"other_ibans": listed_accounts})
        batch.set(vendor, match_keys=vendor.derived_keys())
    if rows[0].faults:
        return Counts()
    with watching(priced_in_currency_of(touched), actor=actor, now=now):
        counts = batch.save()
    if first := request_first_accounts(batch.created, actor=actor, now=now):
        counts.notes.append(f"Bank accounts that wait for an approver to confirm them: {len(first)}.")
    counts.notes += [
        f"Left out: {code}, which was merged into {kept}." for code, kept in merged.items() if code in codes
    ]
    for vendor, iban in accounts:
        change = request_bank_change(vendor, iban, actor=actor, now=now)
        if change and change.status == BankChange.Status.PENDING:
            counts.notes.append(f"The new bank account of {vendor} waits for a second person to confirm it.")
        elif change:
            counts.notes.append(f"The bank account of {vendor} has changed, and is audited as self-approved.")
            counts.unchanged -= vendor not in touched
            touched.append(vendor)
    for vendor, ibans, is_new in further:
        before = list(vendor.other_ibans)
        changes = set_further_accounts(vendor, ibans, is_new=is_new, actor=actor, now=now)
        if any(change.status == BankChange.Status.PENDING for change in changes):
            counts.notes.append(f"A further account of {vendor} waits for a second person to confirm it.")
        elif changes:
            counts.notes.append(f"{vendor} has a further account, which is audited as self-approved.")
        if vendor.other_ibans != before and vendor not in touched:
            counts.unchanged -= 1
            touched.append(vendor)
    if left_as_is:
        counts.notes.append(f"Vendors whose needs_order stays as it is, since only an approver sets it: {left_as_is}.")
    if touched:
        review_for_vendors(touched, now=now)
    counts.notes += _twin_notes(touched)
    counts.ids = listed(vendor.pk for vendor in (*known.values(), *batch.created))
    return counts


def _further_accounts(row: Row) -> list[str]:
    accounts = not_among((account.strip() for account in row["other_ibans"].split("|")), ())
    if len(accounts) > MOST_ACCOUNTS or any(len(account) > LONGEST_ACCOUNT for account in accounts):
        row.reject("other_ibans", f"Give at most {MOST_ACCOUNTS} accounts, and separate them with |.")
    elif fault := next(filter(None, map(account_fault, accounts)), None):
        row.reject("other_ibans", fault)
    return accounts


def _twin_notes(vendors: list[Vendor]) -> list[str]:
    twins = twins_of(vendors) if vendors else {}
    # Of two new twins, only the later is named.
    later = [(vendor, others) for vendor, others in twins.items() if others[0].pk < vendor.pk or others[0] not in twins]
    more = [f"{len(later) - MOST_NOTES} more vendors look like others."] * (len(later) > MOST_NOTES)
    return [twin_warning(*each) for each in later[:MOST_NOTES]] + more


KIND = Kind(
    name="vendors",
    label="Vendors",
    permission="invoices.change_vendor",
    key=("code",),
    help="A row for each vendor. Another IBAN for a known vendor waits for a second person.",
    load=load,
    model="invoices_vendor",
    columns=[
        text(
            "code",
            40,
            "vendor code, supplier code, vendor id, supplier id, vendor no, supplier no, vendor number, id, "
            "lieferantennummer, kreditor, código, kod, код, 编码, 供应商编码",
            required=True,
            example="ACME",
        ),
        text(
            "name",
            200,
            "vendor name, supplier name, vendor, supplier, company, firma, nom, nombre, unvan, название, "
            "наименование, 名称, 供应商名称",
            required=True,
            example="Acme Linen Ltd",
        ),
        text("category", 100, "group, kategorie, catégorie, categoría, kategori, категория, 类别", example="Linen"),
        CURRENCY,
        replace(IBAN, example="GB33BUKB20201555555555"),
        text("tax_id", 64, "vat id, vat number, vat no, tax number, ust id, ust idnr, nif, vergi no, инн, 税号"),
        PAYMENT_TERMS,
        text("aliases", 2000, "alias, other names, also known as", help="Separated by |.", example="Acme|Acme Linen"),
        text(
            "other_ibans",
            2000,
            "other iban, further accounts, other accounts",
            help="Further accounts, separated by |.",
            strict=True,
        ),
        Column(
            "needs_order",
            Type.FLAG,
            synonyms=words("order required, po required, requires po, requires order, purchase order required"),
            help="No: its bills are checked against price lists and past approvals.",
            example="yes",
        ),
    ],
)
