join:
  list: ", "
  sentences: " "
turn:
  refused: I can't do that.
  failed: Something went wrong on our side.
  nothing_changed: Nothing has changed.
  unfinished: I couldn't finish with your message. Please send again whatever is still missing.
