join:
  list: ", "
  sentences: " "
turn:
  refused: No puedo hacer eso.
  nothing_changed: No ha cambiado nada.
  unfinished: No he podido atender todo su mensaje. Por favor, vuelva a enviar lo que falte.
refusal:
  busy: Nuestro sistema está ocupado en este momento y aún no he podido hacerlo. Por favor, vuelva a pedirlo en un minuto.
  failed: Se ha producido un error por nuestra parte.
format:
  day: d 'de' MMMM
