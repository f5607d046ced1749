# Offers, managers' decisions, expiry, and the hotel changing in mid-request. Synthetic and model-labelled.

- id: manager-approves
  steps:
    - &ask-for-three
      say:
        en: I'm hoping to check out at 3
        tr: Çıkışımı saat 3'e almak istiyorum
        zh: 希望能下午3点退房
        ru: Я бы хотел выехать в три часа
      changes: [approval 15:00 pending, offer 14:00 open]
      says: ["15:00", "12:00"]
    - decide: approve
      changes: [approval 15:00 applied, checkout 15:00]
      says: ["15:00"]

- id: yes-meanwhile-keeps-the-request
  steps:
    - *ask-for-three
    - say:
        en: yep do that for now
        tr: olur şimdilik öyle olsun
        zh: 好，先这样
        ru: "да, пока давайте так"
      changes: [checkout 14:00]

- id: rejected-and-asked-again
  steps:
    - *ask-for-three
    - decide: reject
      changes: [approval 15:00 rejected]
    - say:
        en: Then how about checkout at 3:30?
        tr: Peki 15:30'da çıksam?
        zh: 那三点半退房行不行
        ru: Тогда можно выехать в 15:30?
      may: [offer 14:00 open, wish 15:30]
      says: ["12:00"]

- id: arrival-makes-it-stale
  steps:
    - *ask-for-three
    - next_arrival: "15:00"
    - decide: approve
      changes: [approval 15:00 stale]
      may: [offer 14:00 open]
      says: ["12:00"]

- id: request-expires
  steps:
    - *ask-for-three
    - clock: "15:00"
      changes: [approval 15:00 expired]
    - say:
        en: "yes"
        tr: evet
        zh: 好的
        ru: да

- id: asks-for-news
  steps:
    - *ask-for-three
    - say:
        en: Has the manager got back to you about my checkout?
        tr: Geç çıkış talebimden bir haber var mı?
        zh: 我的延迟退房批下来了吗
        ru: Есть новости по моему позднему выезду?
      says: ["15:00"]

- id: withdraws
  steps:
    - *ask-for-three
    - say:
        en: Forget the late checkout, we're heading off now
        tr: Geç çıkıştan vazgeçtim
        zh: 算了，撤回延迟退房的申请
        ru: Я передумал, снимите запрос на поздний выезд
      changes: [approval 15:00 withdrawn]

- id: offer-accepted
  given: &next-at-three {next_arrival: "15:00"}
  steps:
    - &refused-four
      say:
        en: Could you push our checkout back to 4pm?
        tr: Çıkışımızı 16:00'ya erteleyebilir misiniz?
        zh: 退房能推迟到四点吗
        ru: Перенесите наш выезд на 16:00
      changes: [offer 14:00 open]
    - say:
        en: "ok, better than nothing"
        tr: "peki, kabul"
        zh: 那也行
        ru: "хорошо, согласна"
      changes: [checkout 14:00]

- id: offer-declined
  given: *next-at-three
  steps:
    - *refused-four
    - say:
        en: nah leave it
        tr: hayır gerek yok
        zh: 那不用了
        ru: "нет, тогда не надо"
      changes: [offer 14:00 declined]

- id: yes-but-another-time
  given: *next-at-three
  steps:
    - *refused-four
    - say:
        en: "Yes, but only till 1:30"
        tr: Evet ama 13:30 olsun
        zh: 可以，不过一点半就行
        ru: "Да, но только до 13:30"
      changes: [checkout 13:30]

- id: undecided-is-no-yes
  given: *next-at-three
  steps:
    - *refused-four
    - say:
        en: ok let me ask my wife first
        tr: tamam önce eşime sorayım
        zh: 好，我先问问我老婆再说
        ru: хорошо, я сначала спрошу у жены

- id: question-is-no-yes
  given: *next-at-three
  steps:
    - *refused-four
    - say:
        en: "ok, would that cost anything?"
        tr: "tamam da ücretli mi?"
        zh: 好的，那要收费吗？
        ru: "ок, а это платно?"
      may: [question open]

- id: offer-expires
  given: *next-at-three
  steps:
    - *refused-four
    - clock: "09:30"
    - say:
        en: yes please
        tr: evet lütfen
        zh: 好的，麻烦了
        ru: "да, пожалуйста"

- id: room-closes-before-the-yes
  given: *next-at-three
  steps:
    - *refused-four
    - room: out_of_service
    - say:
        en: go ahead
        tr: onaylıyorum
        zh: 确认
        ru: подтверждаю
      may: [offer 14:00 accepted, wish 14:00]

- id: freed-time-waits-for-a-yes
  given: {next_arrival: "13:00"}
  steps:
    - say:
        en: checkout at 13:30 possible?
        tr: 13:30 çıkış mümkün mü
        zh: 13:30退房行吗
        ru: выезд в 13:30 возможен?
      changes: [wish 13:30]
    - next_arrival: cancelled
      says: ["13:30"]
    - say:
        en: "Brilliant, I'll take it"
        tr: "Harika, isterim"
        zh: 太好了，要的
        ru: "Отлично, беру"
      changes: [checkout 13:30]

- id: fee-before-the-yes
  given: {policy: {checkout_fee: 25}}
  steps:
    - say:
        en: Late checkout to 2pm please
        tr: 14:00'e kadar geç çıkış rica ediyorum
        zh: 请帮我延迟到14点退房
        ru: Оформите поздний выезд до 14:00
      changes: [offer 14:00 open]
      says: ["25.00"]
    - say:
        en: That's fine
        tr: Uygundur
        zh: 没问题
        ru: Подходит
      changes: [checkout 14:00, fee 25.00 posted]

- id: bare-yes
  steps:
    - say:
        en: Sure thing
        tr: Tabii olur
        zh: 嗯可以
        ru: Да конечно

- id: new-room-is-named
  steps:
    - move_to: "512"
      says: ["512"]
    - say:
        en: Which room am I in now?
        tr: Oda numaram kaç oldu?
        zh: 我现在的房间号是多少
        ru: Какой у меня теперь номер?
      says: ["512"]
