join:
  money: " and "
list:
  one: " {item}."
  line: "\n• {item}\n"
date:
  day: d MMMM y
  month: MMMM y
  year: y
period:
  on: " on {day}"
  in: " in {name}"
  between: " from {start} to {end}"
  since: " since {start}"
  until: " up to {end}"
whom:
  all: all vendors
  category: "{names} vendors"
  except: "{whom} except {names}"
count:
  invoice: {one: 1 invoice, many: "{count} invoices"}
  approved: {one: 1 approved invoice, many: "{count} approved invoices"}
column:
  vendor: Vendor
  category: Category
  month: Month
  spend: Spend
  share: Share
  invoice: Invoice
  invoices: Invoices
  date: Date
  total: Total
  status: Status
  approved: Approved
  order: Order
  ordered: Ordered
  billed: Billed
  left: Left
state:
  reviewing: being reviewed
  needs_review: waiting for review
  escalated: escalated
  approved: approved
  rejected: rejected
  replaced: replaced by a correction
  discarded: discarded
  open: still open
  automatic: approved automatically
decided: {approve: approved, reject: rejected, escalate: escalated}
advice: {approve: approval, reject: rejection, escalate: escalation}
finding:
  any: findings
  freight: freight
  extra_charge: extra charges
  price: higher prices
  quantity: excess quantities
  tax: tax differences
  terms: other payment terms
  order_reference: wrong order numbers
  no_order: billing with no order
  duplicate: duplicates
  bank_change: a new bank account
  not_received: goods not received
  currency: another currency
  arithmetic: wrong sums
  unknown_vendor: an unknown vendor
  over_limit: totals over the automatic limit
  unconfirmed: unconfirmed figures
  document_type: documents that are no ordinary bill
  wrong_buyer: bills to another buyer
  second_person: bills that needed a second person
  unusual: unusually large bills
spend:
  total: We spent {amount} with {whom}{when}, on {invoices}.
  none: We spent {amount} with {whom}{when}; there is no approved invoice.
  credits: That is after credit notes of {amount}.
  count: Counting those that are open or rejected, there are {invoices}.
  average: The average approved invoice is {amount}.
  share: That is {percent} of the {whole} spent with all vendors.
  by_percent: " ({percent})"
  change:
    up: That is {gap}{percent} more than the {was}{when}.
    down: That is {gap}{percent} less than the {was}{when}.
    none: That is the same as the {was}{when}.
  leads: "{vendor} is ahead by {gap}."
  level: None of them is ahead.
  together: Together they come to {amount}.
  currencies: The currencies differ, so I neither add nor rank these.
rank:
  item: "{name}: {amount} ({percent})"
  vendor_highest: "Highest spend in {currency}{when}:{items}"
  vendor_lowest: "Lowest spend in {currency}{when}:{items}"
  category_highest: "Spend by category in {currency}{when}:{items}"
  category_lowest: "Spend by category in {currency}{when}, lowest first:{items}"
  month: "Spend with {whom}{when} was highest in {peak}. By month:{items}"
  no_vendor: Unknown vendors
  no_category: No category
invoices:
  of_status: {approved: "approved ", rejected: "rejected ", open: "open "}
  with: " with {finding}"
  order: {largest: largest, smallest: smallest, latest: latest, earliest: earliest}
  item: "{number} for {total} ({date}, {state})"
  item_of: "{vendor} {number} for {total} ({date}, {state})"
  none: There are no {status}invoices{size}{finding} from {whom}{when}.
  sum: "The {status}invoices{size}{finding} from {whom}{when} come to {amount} ({invoices}):{items}"
  best: "The {order} {status}invoice{size}{finding} from {whom}{when} is {item}."
  best_few: "The {order} {status}invoices{size}{finding} from {whom}{when}:{items}"
  best_in: "In {currency}:{items}"
  best_approved: "The {order} approved one is {item}."
  newest_sum: "The {status}invoices{size}{finding} from {whom}{when} come to {amount} ({invoices}). The newest:{items}"
  size: {min: " of {min} or more", max: " of {max} or less", min_max: " of {min} to {max}"}
  counts: "Number of {status}invoices{size}{finding} from {whom}{when}:{items}"
  counted: "{name}: {count}"
findings:
  none: Nothing was recorded as {finding} for {whom}{when} ({amount}).
  found: "For {whom}{when}, {finding}: {states}."
  amount: "{amount} {state} on {invoices}"
  count: "{invoices} {state}"
  nil: none {state}
  by_vendor: "Approved, by vendor:{items}"
terms:
  not_given: not recorded
  profile: "{vendor} ({code}): category {category}, payment terms {terms}, billed in {currency}. We have spent {spend}, on {invoices}."
  payment: The payment terms for {vendor} are {terms}.
  no_payment: No payment terms are recorded for {vendor}.
  ordered: The last order up to {day}, {order}, was on {terms}.
  not_ordered: No order up to {day} states terms, so I can't tell whether they differed then.
  on: " on {finding}"
  in_force: "In force{on} for {whom} on {day}:"
  none: No contract term or policy{on} is in force for {whom} on {day}.
  coming: "Later:"
  until: " to {day}"
  clause: "\n• From {day}{until}: “{text}”\n"
  policy: "\n• Company policy from {day}{until}: “{text}”\n"
  link: Term of {day}
orders:
  unknown: There is no order {number}.
  none: There is no open order with anything left to bill for {whom}.
  balance: "{number} ({vendor}) has {left} left to bill of {ordered}, before tax; {billed} is billed."
  line: "\n• {item}: {billed} of {quantity} billed, {left} left\n"
  line_received: "\n• {item}: {billed} of {quantity} billed, {received} received, {left} left\n"
  closed: The order is closed.
  newest: These are the newest {count}.
  open: "Open orders, before tax:{items}"
  item: "{number} ({vendor}): {left} left of {ordered}"
explain:
  unknown: There is no invoice or order {number}.
  none: No invoice from {whom} fits that.
  invoice: "\n{number} from {vendor}, dated {date}, for {total}: {state}."
  findings: "Found: {findings}."
  finding_of: "{finding} of {amount}"
  clean: It had no findings.
  someone: A person
  decided: "{who} {did} it."
  because: "{who} {did} it: “{reason}”"
  review: The review recommended {advice}. {explanation}
memory:
  recalled: "From memory, on {whom}:"
  nothing: Memory holds nothing on that for {whom}.
  item: "\n• {day}: {text}\n"
  changed: Yes, the position{on} has changed for {whom}.
  unchanged: No, memory shows no change of rule or practice{on} for {whom}.
  span: "{start} to {end}"
  owner: " from {names}"
  term: "\n• From {day}: “{text}”\n"
  term_ended: "\n• Ended on {day}: “{text}”\n"
  clean: "\n• {span}: {invoices}{owner} came with no finding.\n"
  decided: "\n• {span}: we {did} {finding} on {invoices}{owner}.\n"
  reading: "Hindsight reads it so: {text}"
  link: Memory of {day}
personal:
  kept:
    nickname: I'll remember that by “{nickname}” you mean {vendor}.
    fact: I'll remember that. It is your own note, and no review will use it.
    language: I'll answer in that language from now on.
    period: When you name no period, I'll use that one.
    tables: I'll remember how you like your answers.
    other: I've noted that preference. The built-in planner acts only on preferences for language, period and tables.
  replaces: It replaces what you told me before.
  held: “{text}”
  conflict: But for {vendor} the books say {books}, and I answer from the books.
  books_win: You told me “{said}”, but the books say {books}, and I go by the books.
  forgotten_one: I've forgotten that.
  forgotten: I've forgotten those {count} things.
  item: "{text} ({day})"
  listed: "You asked me to remember:{items}"
  empty: You haven't asked me to remember anything about that.
  you_told: "That isn't in the books, but you asked me to remember:{items}"
  you_said: "\nEarlier you said: “{text}”"
  you_asked: "\nEarlier you asked “{text}”, and I said: “{answer}”"
  noted: Noted for this conversation. Start with “remember that” to keep it for later ones.
ask:
  vendor: Which vendor do you mean?
  which: "Which do you mean: {names}?"
  stranger: I don't know a vendor called “{name}”. Which vendor do you mean?
  date: There is no such date as “{text}”. Which day or month do you mean?
  period: Which months or dates do you mean?
  backwards: That period ends before it starts. Which dates do you mean?
  remember: What should I remember? For example, “remember that by ‘the soap people’ I mean …”.
talk:
  thanks: You're welcome.
  hello: Hello. What would you like to know about the books?
  okay: All right.
  bye: Goodbye.
  help: I answer from the hotel's books, by rules and with no model.
cannot:
  answer: I can't answer that.
  change: I can't change the books. Open the invoice, vendor or order in the console for that.
  can: >-
    I can give spend by vendor, category and period; comparisons, shares and rankings; the largest, latest, open and
    rejected invoices; findings such as freight; payment and contract terms; an order's balance; why an invoice was
    decided as it was; and whether a rule has changed. I can also remember your nicknames and notes.
refusal:
  forbidden: Your role doesn't let you see that.
  unknown_vendor: I don't know a single vendor called “{name}”.
  unknown_category: No vendor has that category.
  nickname_taken: “{name}” already means something else here, so it can't be a nickname.
  not_asked_to_forget: To have me forget all of it, say “forget everything”.
  nothing_to_forget: I have nothing like that to forget.
  memory_full: I can't keep any more for you. Ask me to forget some things first.
example:
  compare: Compare our spend with {0} and {1}
  rank: Who are our top 5 vendors this year?
  open: Which invoices are waiting?
  rule: Has the freight rule for {0} changed?
  month: Show {1} by month
  chinese: 各类别的支出是多少？
