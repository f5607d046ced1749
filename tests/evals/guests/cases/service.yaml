# Housekeeping, faults, references to earlier requests, and the handbook. Synthetic and model-labelled.

- id: items
  steps:
    - say:
        en: We're out of toilet roll and could do with a couple of bath towels
        tr: Tuvalet kağıdı bitti, iki de banyo havlusu alabilir miyiz
        zh: 卫生纸用完了，再拿两条浴巾过来
        ru: Закончилась туалетная бумага, и нужны ещё два полотенца
      changes: [housekeeping open]

- id: cleaning
  steps:
    - say:
        en: Could someone make up the room while we're at lunch?
        tr: Biz yemekteyken oda toplanabilir mi?
        zh: 我们出去吃饭了，麻烦来收拾一下房间
        ru: Приберитесь в номере, пока мы обедаем
      changes: [housekeeping open]

- id: item-at-a-time-is-no-checkout
  steps:
    - say:
        en: Please bring an iron up at 2pm
        tr: Saat 14:00'te odaya ütü getirir misiniz
        zh: 下午两点送个熨斗到房间
        ru: Принесите утюг к 14:00
      changes: [housekeeping open]

- id: no-cleaning
  steps:
    - say:
        en: No cleaning today thanks
        tr: Bugün temizlik istemiyoruz
        zh: 今天不用打扫
        ru: Сегодня убирать не нужно
      changes: [no cleaning]

- id: praise-is-no-request
  steps:
    - say:
        en: The pillows are wonderful and the shower works a treat
        tr: Yastıklar çok rahat, duş da gayet iyi çalışıyor
        zh: 枕头很舒服，淋浴也很好用
        ru: Подушки отличные, и душ работает прекрасно

- id: fault
  steps:
    - say:
        en: There's only cold water coming out of the shower
        tr: Duştan sıcak su gelmiyor
        zh: 洗澡没有热水
        ru: В душе нет горячей воды
      changes: [maintenance open]

- id: fault-in-other-words
  steps:
    - say:
        en: the bedside lamp keeps flickering
        tr: başucu lambası sürekli yanıp sönüyor
        zh: 床头灯一直在闪
        ru: лампа у кровати постоянно мигает
      changes: [maintenance open]

- id: two-requests
  steps:
    - say:
        en: The toilet won't flush. Also we need another blanket
        tr: Sifon çalışmıyor. Ayrıca bir battaniye daha lazım
        zh: 马桶冲不了水，另外再要一床被子
        ru: Унитаз не смывает. И ещё нужно одеяло
      changes: [maintenance open, housekeeping open]

- id: task-and-time
  steps:
    - say:
        en: Two bottles of water please, and we'll check out at 13:00
        tr: İki şişe su rica ederim, çıkışı da 13:00 yapalım
        zh: 送两瓶水，还有我们想一点退房
        ru: Две бутылки воды, пожалуйста, и выезд сделайте в 13:00
      changes: [housekeeping open, checkout 13:00]

- id: chase
  steps:
    - &slippers
      say:
        en: May I have some slippers
        tr: Terlik alabilir miyim
        zh: 能给我一双拖鞋吗
        ru: Можно тапочки в номер
      changes: [housekeeping open]
    - clock: "08:45"
    - say:
        en: Still waiting on those slippers
        tr: Terlikleri hâlâ bekliyorum
        zh: 拖鞋怎么还没送来
        ru: Тапочки так и не принесли
      changes: [housekeeping chased]

- id: cancel-that
  given: {checkout: "13:00"}
  steps:
    - *slippers
    - say:
        en: "never mind, cancel it"
        tr: "boş verin, iptal"
        zh: 刚才那个取消吧
        ru: "уже не надо, отмените"
      changes: [housekeeping cancelled]

- id: cancel-by-name
  steps:
    - *slippers
    - &television
      say:
        en: The TV has no signal
        tr: Televizyon açılmıyor
        zh: 电视打不开
        ru: Телевизор не включается
      changes: [maintenance open]
    - say:
        en: You can drop the slippers request
        tr: Terlik isteğimi iptal edin
        zh: 拖鞋不要了
        ru: Тапочки отмените
      changes: [housekeeping cancelled]

- id: the-other-one
  steps:
    - *television
    - *slippers
    - say:
        en: cancel the other one
        tr: diğerini iptal edin
        zh: 把另一个取消
        ru: отмените другую заявку
      changes: [maintenance cancelled]

- id: fixed-itself
  steps:
    - *television
    - say:
        en: TV's working again, no need to send anyone
        tr: Televizyon düzeldi, kimsenin gelmesine gerek yok
        zh: 电视好了，不用来修了
        ru: Телевизор заработал, мастер не нужен
      changes: [maintenance cancelled]

- id: more-of-those
  steps:
    - *slippers
    - finish: housekeeping
    - say:
        en: Could we get two more of the same?
        tr: Aynısından iki tane daha alabilir miyiz?
        zh: 同样的再来两双
        ru: Можно ещё две пары таких же?
      changes: [housekeeping open]

- id: lists-requests
  given: {checkout: "13:30"}
  steps:
    - say:
        en: What have I asked for so far?
        tr: Şu ana kadarki taleplerim neler?
        zh: 我都提过哪些请求
        ru: Какие у меня есть заявки?
      says: ["13:30"]

- id: handbook
  steps:
    - say:
        en: Where can I leave the car overnight?
        tr: Arabayı gece nereye bırakabilirim?
        zh: 车晚上可以停哪里
        ru: Где можно оставить машину на ночь?
      says: [P2]

- id: handbook-time-is-no-checkout
  steps:
    - say:
        en: If I go down at 1pm will the gym be open?
        tr: Saat 13:00'te insem spor salonu açık olur mu?
        zh: 下午一点健身房开着吗
        ru: В 13:00 тренажёрный зал будет открыт?
      says: ["22:00"]

- id: handbook-has-no-answer
  steps:
    - say:
        en: Does the hotel rent out kayaks?
        tr: Otelde kano kiralanıyor mu?
        zh: 酒店能租皮划艇吗
        ru: В отеле есть прокат байдарок?
      changes: [question open]
