turn:
  refused: Bunu yapamıyorum.
  nothing_changed: Hiçbir değişiklik yapılmadı.
  unfinished: Mesajınızla ilgili işlemi tamamlayamadım. Eksik kalan isteğinizi lütfen yeniden yazın.
refusal:
  failed: Bizim tarafımızda bir sorun oluştu.
