# Late checkout and early check-in. These cases are synthetic and model-labelled; docs/guest-chat.md gives the format.

- id: plain
  steps:
    - say:
        en: Any chance we could hang on to the room till 1:30 this afternoon?
        tr: Bugün odayı 13:30'a kadar tutmamız mümkün olur mu?
        zh: 请问房间今天能留到下午1点半吗
        ru: Можно нам сегодня остаться в номере до 13:30?
      changes: [checkout 13:30]
      says: ["13:30"]

- id: typos
  steps:
    - say:
        en: can i chekout at 2 pm plz
        tr: cikisimi 14 e uzatabilirmisinz
        zh: 我想下午2点退放
        ru: можно выехть в 14 пжл
      changes: [checkout 14:00]

- id: time-in-words
  steps:
    - say:
        en: We'd like to check out at half past one
        tr: Saat bir buçukta çıkış yapmak istiyoruz
        zh: 麻烦把退房改到午后一点半
        ru: Хотим выехать в половине второго
      changes: [checkout 13:30]

- id: quarter-to
  steps:
    - say:
        en: Could my checkout be a quarter to two?
        tr: Çıkışım ikiye çeyrek kala olabilir mi?
        zh: 一点三刻退房可以吗
        ru: Можно выехать без четверти два?
      changes: [checkout 13:45]

- id: other-time-in-sentence
  steps:
    - say:
        en: The taxi is booked for 2.45 and the train goes at 4, so let's say checkout at 2
        tr: Trenimiz 16:10'da kalkıyor, o yüzden odadan 14:00'te çıksak olur mu
        zh: 高铁是四点十分的，我们打算两点退房，行吗
        ru: Поезд у нас в 16:10, так что освободим номер в 14:00, хорошо?
      changes: [checkout 14:00]

- id: correction
  steps:
    - say:
        en: Checkout at 2 please, no wait, 1 is enough
        tr: Çıkışı 14:00 yapın, pardon 13:00 yeterli
        zh: 帮我延到两点退房，不对，一点就够了
        ru: Продлите до 14:00, хотя нет, хватит до 13:00
      changes: [checkout 13:00]

- id: one-more-hour
  steps:
    - say:
        en: Could we stay in the room one hour longer?
        tr: Odada bir saat daha kalabilir miyiz?
        zh: 退房能往后推一个小时吗
        ru: Можно задержаться в номере на час?
      changes: [checkout 13:00]

- id: relative-to-the-grant
  given: {checkout: "13:00"}
  steps:
    - say:
        en: Sorry, could you add another 30 minutes to my checkout
        tr: Çıkışımı yarım saat daha uzatır mısınız
        zh: 退房再延半小时可以吗
        ru: Продлите выезд ещё на полчаса, пожалуйста
      changes: [checkout 13:30]

- id: no-time-then-time
  steps:
    - say:
        en: We'd love a slightly later checkout
        tr: Biraz daha geç çıkmak istiyoruz
        zh: 我们想稍微迟点退房
        ru: Хотелось бы выехать немного попозже
      asks: true
    - say:
        en: 1pm
        tr: 13 olsun
        zh: 一点吧
        ru: в час
      changes: [checkout 13:00]

- id: small-hours
  steps:
    - say:
        en: check out at 2am please
        tr: gece 2'de çıkış yapacağım uzatın
        zh: 我要凌晨两点退房
        ru: продлите выезд до 2 ночи
      asks: true

- id: what-if
  steps:
    - say:
        en: Hypothetically, what would happen if we left at 3?
        tr: Diyelim ki 15:00'te çıktık, ne olur?
        zh: 假如我三点才退房会怎么样
        ru: А что будет, если мы выедем в 15:00?

- id: price-question
  given: {policy: {checkout_fee: 25}}
  steps:
    - say:
        en: What do you charge for keeping the room until 2pm?
        tr: 14:00'e kadar kalmanın ücreti nedir?
        zh: 延到下午两点退房要加多少钱
        ru: Сколько стоит выезд в 14:00?
      says: ["25.00"]

- id: negated
  steps:
    - say:
        en: We won't be needing the 2pm checkout I mentioned at the desk
        tr: 14:00'te çıkış istemiyorum, normal saatte ayrılacağız
        zh: 不需要延到两点退房了
        ru: Выезд в 14:00 нам не нужен

- id: past-event
  steps:
    - say:
        en: Last time we stayed you let us check out at 2pm, that was lovely
        tr: Geçen sefer 14:00'te çıkış yapmıştık, çok memnun kalmıştık
        zh: 上次住你们家是两点退的房，体验很好
        ru: В прошлый раз мы выезжали в 14:00, всё очень понравилось

- id: asks-own-time
  given: {checkout: "13:30"}
  steps:
    - say:
        en: Remind me when I have to be out?
        tr: Benim çıkış saatim kaçtı?
        zh: 我最晚几点要退房来着
        ru: "Напомните, во сколько у меня выезд?"
      says: ["13:30"]

- id: same-again
  given: {checkout: "14:00", policy: {checkout_fee: 25}}
  steps:
    - say:
        en: I'd like checkout at 14:00
        tr: Çıkışım 14:00 olsun
        zh: 我要14:00退房
        ru: Хочу выехать в 14:00
      says: ["14:00"]

- id: shorten
  given: {checkout: "14:00"}
  steps:
    - say:
        en: Plans changed, we'll check out at 1 after all
        tr: Planımız değişti, çıkışı 13:00'e çekelim
        zh: 计划有变，改成一点退房
        ru: Планы поменялись, выедем в 13:00
      changes: [checkout 13:00]

- id: give-up
  given: {checkout: "14:00"}
  steps:
    - say:
        en: We don't need the late checkout any more, thanks
        tr: Geç çıkışa gerek kalmadı, teşekkürler
        zh: 延迟退房不用了，谢谢
        ru: Поздний выезд больше не нужен, спасибо
      changes: [checkout standard]

- id: past-the-limit
  steps:
    - say:
        en: I need the room until 6 this evening
        tr: Akşam 6'ya kadar odada kalmam lazım
        zh: 房间我要用到晚上六点
        ru: Мне нужен номер до шести вечера
      changes: [offer 14:00 open]

- id: too-early-to-ask
  given: {now: "08:00", day: -2}
  steps:
    - say:
        en: Can I book a 2pm checkout for my last day?
        tr: Son gün çıkışımı 14:00 yapabilir miyiz?
        zh: 离店那天能两点退房吗
        ru: Можно в последний день выехать в 14:00?
      may: [wish 14:00]
      says: ["12:00"]

- id: evening-before
  given: {now: "22:30", day: -1}
  steps:
    - say:
        en: Can we check out at 1 tomorrow?
        tr: Yarın saat birde çıkış yapabilir miyiz?
        zh: 明天一点退房可以吗
        ru: Можно завтра выехать в час дня?
      changes: [checkout 13:00]

- id: early-checkin
  given: {stay: arriving}
  steps:
    - say:
        en: We'll be with you around 1pm, could the room be ready by then?
        tr: 13:00 gibi otelde oluruz, odaya o saatte girebilir miyiz?
        zh: 我们下午一点到，能提前入住吗
        ru: Мы приедем к 13:00, можно заселиться в это время?
      changes: [checkin 13:00]

- id: early-checkin-manager
  given: {stay: arriving}
  steps:
    - say:
        en: Ferry docks at 8:40, is a 9:30 check-in doable?
        tr: Uçak 08:40'ta iniyor, 09:30'da giriş yapabilir miyiz?
        zh: 飞机八点四十落地，九点半能办入住吗
        ru: Самолёт садится в 8:40, можно заехать в 9:30?
      changes: [approval 09:30 pending, offer 12:00 open]
    - decide: approve
      changes: [approval 09:30 applied, checkin 09:30]
      says: ["09:30"]

- id: early-checkin-room-not-ready
  given: {stay: arriving, previous_guest: true}
  steps:
    - say:
        en: Please check us in at noon
        tr: Öğlen 12'de giriş yapmak istiyoruz
        zh: 我们想中午12点入住
        ru: Хотим заселиться в полдень
      changes: [offer 13:00 open]
    - say:
        en: "fine, let's do that"
        tr: tamam öyle yapalım
        zh: 行，就这样吧
        ru: "ладно, давайте так"
      changes: [checkin 13:00]

- id: early-checkin-given-up
  given: {stay: arriving, checkin: "12:00"}
  steps:
    - say:
        en: Our flight is delayed so scrap the early check-in
        tr: Uçağımız rötar yaptı, erken girişi iptal edelim
        zh: 航班延误了，提前入住取消吧
        ru: Рейс задержали, ранний заезд отмените
      changes: [checkin standard]
