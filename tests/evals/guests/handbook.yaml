parking:
  en: Guests park in the garage on level P2, for 20 a night.
  tr: Misafirler P2 katındaki otoparkı geceliği 20'ye kullanabilir.
  zh: 住客可在P2层停车场停车，每晚20。
  ru: Парковка для гостей находится на уровне P2 и стоит 20 за ночь.
gym:
  en: The gym is open from 06:00 to 22:00.
  tr: Spor salonu 06:00 ile 22:00 arasında açıktır.
  zh: 健身房开放时间为06:00至22:00。
  ru: Тренажёрный зал открыт с 06:00 до 22:00.
breakfast:
  en: Breakfast is on the terrace from 06:30 to 10:00.
  tr: Kahvaltı 06:30 ile 10:00 arasında terastadır.
  zh: 早餐在露台供应，时间为06:30至10:00。
  ru: Завтрак проходит на террасе с 06:30 до 10:00.
