join:
  list: ", "
  sentences: " "
turn:
  refused: Questo non posso farlo.
  nothing_changed: Non è cambiato nulla.
  unfinished: Non ho potuto gestire tutto il Suo messaggio. La prego di inviare di nuovo ciò che manca.
refusal:
  busy: Il nostro sistema è occupato in questo momento, quindi non ho ancora potuto farlo. La prego di riprovare tra un minuto.
  failed: Si è verificato un problema da parte nostra.
format:
  day: d MMMM
