join:
  list: ", "
  sentences: " "
turn:
  refused: Não posso fazer isso.
  nothing_changed: Nada foi alterado.
  unfinished: Não consegui tratar de toda a sua mensagem. Por favor, envie novamente o que ainda falta.
refusal:
  busy: O nosso sistema está ocupado neste momento, por isso ainda não consegui fazer isso. Por favor, peça novamente daqui a um minuto.
  failed: Ocorreu um erro do nosso lado.
format:
  day: d 'de' MMMM
