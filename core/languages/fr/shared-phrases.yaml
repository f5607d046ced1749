join:
  list: ", "
  sentences: " "
turn:
  refused: Je ne peux pas faire cela.
  nothing_changed: Rien n'a été modifié.
  unfinished: Je n'ai pas pu traiter tout votre message. Merci de renvoyer ce qui manque encore.
refusal:
  busy: Notre système est occupé pour l'instant ; je n'ai donc pas encore pu le faire. Merci de redemander dans une minute.
  failed: Un problème est survenu de notre côté.
format:
  day: d MMMM
