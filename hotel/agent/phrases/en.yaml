ask:
  time: What time would you like?
  which_time: Which time do you mean?
  confirm_checkout: Would you like to check out at {time}?
  confirm_checkin: Would you like to check in at {time}?
  checkout_or_checkin: Is that for your checkout or your check-in?
  which_request: Which request do you mean?
  which_offer: Which offer do you mean?
  what_item: What would you like us to bring?
  what_fault: What isn't working?
  not_understood: Sorry, I didn't catch that. I can change your check-in or checkout time, send housekeeping, report a fault, answer questions about the hotel, or get a person for you.
say:
  greeting: Hello! How can I help with your stay?
  thanks: You're welcome.
  acknowledged: All right. Nothing has changed.
  nothing_to_confirm: There is no open offer to confirm, so nothing has changed.
  nothing_to_cancel: You have no open request to cancel.
  other_room: I can only act on your own stay. Another guest can ask through their own link or at the front desk.
  privacy: I can't share anything about other guests.
  no_authority: Approvals come only from our staff's own system, so I can't take one through this chat.
  who_i_am: I'm the hotel's automated assistant, not a person. I can get someone from the front desk for you.
button:
  yes: Yes, please
  no: No, thanks
  checkout_at: Check out at {time}
  checkin_at: Check in at {time}
  late_checkout: Late checkout
  early_checkin: Early check-in
  towels: Fresh towels, please
  cleaning: Please clean my room
  fault: Report a fault
  my_stay: My stay
  my_requests: My requests
  person: Talk to a person
  cancel: "Cancel: {request}"
  chase: "Any update: {request}"
