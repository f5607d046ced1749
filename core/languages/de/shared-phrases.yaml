join:
  list: ", "
  sentences: " "
turn:
  refused: Das kann ich nicht tun.
  nothing_changed: Es wurde nichts geändert.
  unfinished: Ich konnte Ihre Nachricht nicht vollständig bearbeiten. Bitte senden Sie noch einmal, was noch fehlt.
refusal:
  busy: Unser System ist gerade ausgelastet, daher konnte ich das noch nicht erledigen. Bitte fragen Sie in einer Minute noch einmal.
  failed: Bei uns ist ein Fehler aufgetreten.
format:
  day: d. MMMM
