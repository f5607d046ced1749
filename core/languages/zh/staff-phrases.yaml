join:
  money: " 和 "
list:
  one: "{item}。"
  line: "\n• {item}\n"
date:
  day: y年M月d日
  month: y年M月
  year: y年
period:
  on: 在{day}
  in: 在{name}
  between: 在{start}至{end}
  since: 自{start}起
  until: 截至{end}
whom:
  all: 所有供应商
  category: "{names}类供应商"
  except: "{whom}（不含{names}）"
count:
  invoice: {one: 1 张发票, many: "{count} 张发票"}
  approved: {one: 1 张已批准发票, many: "{count} 张已批准发票"}
column:
  vendor: 供应商
  category: 类别
  month: 月份
  spend: 支出
  share: 占比
  invoice: 发票
  invoices: 发票张数
  date: 日期
  total: 金额
  status: 状态
  approved: 已批准
  order: 订单
  ordered: 订购
  billed: 已开票
  left: 剩余
state:
  reviewing: 审核中
  needs_review: 待审核
  escalated: 已上报
  approved: 已批准
  rejected: 已拒绝
  replaced: 已被更正发票取代
  discarded: 已作废
  open: 待处理
  automatic: 已自动批准
decided: {approve: 批准, reject: 拒绝, escalate: 上报}
advice: {approve: 批准, reject: 拒绝, escalate: 上报}
finding:
  any: 异常
  freight: 运费
  extra_charge: 附加费
  price: 价格偏高
  quantity: 数量超出
  tax: 税额差异
  terms: 付款条件不符
  order_reference: 订单号不符
  no_order: 无订单
  duplicate: 重复发票
  bank_change: 银行账户变更
  not_received: 未收货
  currency: 币种不符
  arithmetic: 计算错误
  unknown_vendor: 未知供应商
  over_limit: 超出自动批准限额
  unconfirmed: 数字未经确认
  document_type: 非普通发票
  wrong_buyer: 购买方不符
  second_person: 需第二人复核
  unusual: 金额异常偏高
spend:
  total: "{whom}{when}的支出为 {amount}，共 {invoices}。"
  none: "{whom}{when}的支出为 {amount}，没有已批准的发票。"
  credits: 已扣除贷项通知单 {amount}。
  count: 连同待处理和被拒的，共有 {invoices}。
  average: 平均每张 {amount}。
  share: 占全部支出 {whole} 的 {percent}。
  by_percent: （{percent}）
  change:
    up: 比{when}的 {was} 多 {gap}{percent}。
    down: 比{when}的 {was} 少 {gap}{percent}。
    none: 与{when}的 {was} 相同。
  leads: "{vendor}最高，多出 {gap}。"
  level: 最高的几家持平。
  together: 合计 {amount}。
  currencies: 币种不同，因此不相加，也不排名。
rank:
  item: "{name}：{amount}（{percent}）"
  vendor_highest: "{when}支出最高的（{currency}）：{items}"
  vendor_lowest: "{when}支出最低的（{currency}）：{items}"
  category_highest: "{when}各类别的支出（{currency}）：{items}"
  category_lowest: "{when}各类别的支出（{currency}），从低到高：{items}"
  month: "{whom}{when}支出最高的是{peak}。各月支出：{items}"
  no_vendor: 未知供应商
  no_category: 未分类
invoices:
  of_status: {approved: 已批准的, rejected: 被拒的, open: 待处理的}
  with: 含{finding}的
  order: {largest: 最大, smallest: 最小, latest: 最新, earliest: 最早}
  item: "{number}，{total}（{date}，{state}）"
  item_of: "{vendor}的 {number}，{total}（{date}，{state}）"
  none: "{whom}{when}没有{status}{size}{finding}发票。"
  sum: "{whom}{when}{status}{size}{finding}发票合计 {amount}（{invoices}）：{items}"
  best: "{whom}{when}{status}{size}{finding}发票中，{order}的一张是 {item}。"
  best_few: "{whom}{when}{status}{size}{finding}发票中，{order}的几张：{items}"
  best_in: "{currency} 发票：{items}"
  best_approved: "已批准的发票中，{order}的是 {item}。"
  newest_sum: "{whom}{when}{status}{size}{finding}发票合计 {amount}（{invoices}）。最新的几张：{items}"
  size: {min: "金额不低于 {min} 的", max: "金额不高于 {max} 的", min_max: "金额在 {min} 至 {max} 之间的"}
  counts: "{whom}{when}{status}{size}{finding}发票张数：{items}"
  counted: "{name}：{count}"
findings:
  none: "{whom}{when}没有{finding}记录（{amount}）。"
  found: "{whom}{when}的{finding}：{states}。"
  amount: "{state} {amount}（{invoices}）"
  count: "{state} {invoices}"
  nil: 没有{state}的
  by_vendor: "各供应商已批准的金额：{items}"
terms:
  not_given: 未记录
  profile: "{vendor}（{code}）：类别是{category}，付款条件是 {terms}，以 {currency} 开票。累计支出 {spend}，共 {invoices}。"
  payment: "{vendor}的付款条件是 {terms}。"
  no_payment: 没有记录{vendor}的付款条件。
  ordered: 截至{day}的最后一张订单 {order} 写的是 {terms}。
  not_ordered: 截至{day}没有写明付款条件的订单，无法判断当时是否不同。
  on: 关于{finding}
  in_force: "{day}对{whom}有效的{on}条款："
  none: "{day}没有对{whom}有效的{on}合同条款或公司政策。"
  coming: 之后：
  until: 至{day}
  clause: "\n• 自{day}{until}：“{text}”\n"
  policy: "\n• 公司政策，自{day}{until}：“{text}”\n"
  link: "{day}的条款"
orders:
  unknown: 没有订单 {number}。
  none: "{whom}没有尚可开票的订单。"
  balance: 订单 {number}（{vendor}）不含税共 {ordered}，已开票 {billed}，还剩 {left}。
  line: "\n• {item}：订购 {quantity}，已开票 {billed}，剩余 {left}\n"
  line_received: "\n• {item}：订购 {quantity}，已收货 {received}，已开票 {billed}，剩余 {left}\n"
  closed: 该订单已关闭。
  newest: 以上是最新的 {count} 张。
  open: "尚可开票的订单（不含税）：{items}"
  item: "{number}（{vendor}）：共 {ordered}，还剩 {left}"
explain:
  unknown: 没有编号为 {number} 的发票或订单。
  none: "{whom}没有符合条件的发票。"
  invoice: "\n{vendor}的发票 {number}，日期{date}，金额 {total}：{state}。"
  findings: 发现：{findings}。
  finding_of: "{finding} {amount}"
  clean: 没有发现异常。
  someone: 审批人
  decided: 由{who}{did}。
  because: 由{who}{did}，理由：“{reason}”
  review: 审核建议{advice}。{explanation}
memory:
  recalled: 关于{whom}的记忆：
  nothing: 记忆中没有{whom}这方面的内容。
  item: "\n• {day}：{text}\n"
  changed: 是的，{whom}{on}的规则或做法有过变化。
  unchanged: 没有，记忆中{whom}{on}的规则和做法没有变化。
  span: "{start}至{end}"
  owner: "{names}的"
  term: "\n• 自{day}起：“{text}”\n"
  term_ended: "\n• {day}到期：“{text}”\n"
  clean: "\n• {span}：{owner}{invoices}没有异常。\n"
  decided: "\n• {span}：{owner}{invoices}上的{finding}被{did}。\n"
  reading: Hindsight 的解读：{text}
  link: "{day}的记忆"
personal:
  kept:
    nickname: 记住了，你说的“{nickname}”是指{vendor}。
    fact: 记住了。这只是你的个人备注，发票审核不会用到它。
    language: 以后我会用这种语言回答。
    period: 你没有指定时间时，我会用这个时间范围。
    tables: 记住了你喜欢的回答方式。
    other: 已记下这个偏好。内置规划器只会执行语言、时间范围和表格方面的偏好。
  replaces: 它取代了你之前的说法。
  held: “{text}”
  conflict: 不过账上{vendor}的记录是{books}，我以账上为准。
  books_win: 你说过“{said}”，但账上的记录是{books}，以账上为准。
  forgotten_one: 已经忘掉了。
  forgotten: 已经忘掉了这 {count} 条。
  item: "{text}（{day}）"
  listed: "你让我记住的有：{items}"
  empty: 你还没有让我记住这方面的内容。
  you_told: "账上没有这项信息，不过你让我记过：{items}"
  you_said: "\n你之前说过：“{text}”"
  you_asked: "\n你之前问过“{text}”，我的回答是：“{answer}”"
  noted: 本次对话中我会记着。如果想在以后的对话里也记得，请以“记住”开头。
ask:
  vendor: 你指的是哪家供应商？
  which: 你指的是哪一个：{names}？
  stranger: 我没有找到叫“{name}”的供应商。你指的是哪一家？
  date: 没有“{text}”这个日期。你指的是哪一天或哪个月？
  period: 你指的是哪几个月或哪段日期？
  backwards: 这段时间的结束早于开始。你指的是哪段时间？
  remember: 要我记住什么？例如：“记住，我说的‘老茶铺’是指……”。
talk:
  thanks: 不客气。
  hello: 你好，想查账上的什么？
  okay: 好的。
  bye: 再见。
  help: 我按规则根据酒店的账目回答，不使用模型。
cannot:
  answer: 这个我回答不了。
  change: 我不能修改账目。请在控制台中打开相应的发票、供应商或订单。
  can: 我可以查：按供应商、类别和时间的支出；对比、占比和排名；最大、最新、待处理和被拒的发票；运费等异常；付款条件和合同条款；订单余额；某张发票的处理原因；规则是否变过。我也能记住你的昵称和备注。
refusal:
  forbidden: 你的角色无权查看这项内容。
  unknown_vendor: 我无法确定“{name}”是哪一家供应商。
  unknown_category: 没有这个类别的供应商。
  nickname_taken: “{name}”已经有别的含义，不能用作昵称。
  not_asked_to_forget: 如果要我全部忘掉，请说“忘掉所有”。
  nothing_to_forget: 我没有记过这样的内容。
  memory_full: 我不能再为你记更多了，请先让我忘掉一些。
