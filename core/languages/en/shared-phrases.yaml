join:
  list: ", "
  sentences: " "
turn:
  refused: I can't do that.
  nothing_changed: Nothing has changed.
  unfinished: I couldn't finish with your message. Please send again whatever is still missing.
refusal:
  busy: Our records are busy just now, so I couldn't do that yet. Please ask again in a minute.
  failed: Something went wrong on our side.
format:
  day: d MMMM
