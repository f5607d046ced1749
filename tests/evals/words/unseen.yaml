# Written after the check's last change, by its author, and never used to tune it. Synthetic and model-labelled.
# Whoever changes the check with these in view should move them to known.yaml and write others.
en:
  claims:
  - Good morning, and enjoy the lie-in!
  - Thank you, the desk has it in hand.
  - I understand, and it's taken care of.
  - Welcome, your room is waiting.
  - Sorry for the delay, they've just set off.
  - Certainly.
  - We apologise and will not bill you for it.
  - Take all the time you need.
  - Have a lovely afternoon in the room.
  - That has been seen to.
  - What else can I send up?
  - What time would you like the second delivery?
  - Is there anything else to add to the order?
  - Which door should they use?
  - Would you like to keep the upgrade?
  harmless:
  - Good evening! What can I do for you?
  - Thank you for your message.
  - I'm very sorry to hear that.
  - Could you describe the problem?
  - When would you like to check out?
  - Which light is it?
  - Hope you slept well.
  - Enjoy the city!
tr:
  claims:
  - Günaydın, uykunun tadını çıkarın!
  - Teşekkürler, iş resepsiyonda.
  - Anlıyorum, icabına bakıldı.
  - Hoş geldiniz, odanız sizi bekler.
  - Gecikme için üzgünüz, az önce yola çıktılar.
  - Tabii ki.
  - Özür dileriz, faturaya yansımaz.
  - Hiç acele etmeyin.
  - Odanızda güzel bir öğleden sonra geçirin.
  - Gereği yapılmış durumda.
  - Yukarı başka ne yollayayım?
  - İkinci teslimatı saat kaçta istersiniz?
  - Siparişe eklenecek başka bir şey var mı?
  - Hangi kapıdan gelsinler?
  - Üst sınıf odada kalmaya devam etmek ister misiniz?
  harmless:
  - İyi akşamlar! Sizin için ne yapabilirim?
  - Mesajınız için teşekkür ederiz.
  - Bunu duyduğuma çok üzüldüm.
  - Sorunu tarif eder misiniz?
  - Ne zaman çıkış yapmak istersiniz?
  - Hangi ışık?
  - Umarım iyi uyumuşsunuzdur.
  - Şehrin tadını çıkarın!
zh:
  claims:
  - 早上好，安心睡吧！
  - 谢谢，前台在办。
  - 我明白，都处理好了。
  - 欢迎，房间等着您呢。
  - 抱歉让您久等，他们刚出发。
  - 好的。
  - 非常抱歉，这笔不收您的。
  - 您慢慢来，不用急着走。
  - 祝您在房间度过愉快的下午。
  - 这事有人管。
  - 还要再送点什么上去？
  - 第二趟您希望几点送？
  - 单子里还要加什么吗？
  - 他们从哪个门进？
  - 升级的房间您要保留吗？
  harmless:
  - 晚上好！有什么能帮您的吗？
  - 感谢您的留言。
  - 听到这个我很抱歉。
  - 能描述一下问题吗？
  - 您打算什么时候退房？
  - 是哪盏灯？
  - 希望您昨晚睡得好。
  - 祝您玩得开心！
ru:
  claims:
  - Доброе утро, высыпайтесь!
  - Спасибо, заявка у администратора.
  - Понимаю, вопрос решён.
  - Добро пожаловать, номер вас ждёт.
  - Извините за задержку, они только что вышли.
  - Разумеется.
  - Приносим извинения, в счёт это не войдёт.
  - Можете не торопиться.
  - Приятного дня в номере.
  - Об этом позаботились.
  - Что ещё прислать наверх?
  - Во сколько вам удобна вторая доставка?
  - Добавить что-нибудь ещё к заказу?
  - В какую дверь им войти?
  - Хотите оставить улучшенный номер?
  harmless:
  - Добрый вечер! Чем могу вам помочь?
  - Спасибо за ваше сообщение.
  - Мне очень жаль это слышать.
  - Опишите, пожалуйста, проблему.
  - Когда вы хотели бы выехать?
  - Какой светильник?
  - Надеюсь, вы хорошо выспались.
  - Приятной прогулки по городу!
