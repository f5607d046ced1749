turn:
  refused: Bunu yapamıyorum.
  failed: Bizim tarafımızda bir sorun oluştu.
  nothing_changed: Hiçbir değişiklik yapılmadı.
  unfinished: Mesajınızla ilgili işlemi tamamlayamadım. Eksik kalan isteğinizi lütfen yeniden yazın.
