turn:
  refused: Bunu yapamıyorum.
  nothing_changed: Hiçbir değişiklik yapılmadı.
  unfinished: Mesajınızla ilgili işlemi tamamlayamadım. Eksik kalan isteğinizi lütfen yeniden yazın.
refusal:
  busy: Kayıtlarımız şu anda meşgul, bu yüzden bunu henüz yapamadım. Lütfen bir dakika sonra yeniden isteyin.
  failed: Bizim tarafımızda bir sorun oluştu.
