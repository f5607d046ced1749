join:
  list: "、"
  sentences: ""
turn:
  refused: 这件事我无法办理。
  nothing_changed: 没有做任何更改。
  unfinished: 您的消息未能处理完毕，尚未办理的事项请再发一次。
refusal:
  busy: 系统正忙，暂时未能办理。请过一分钟再试。
  failed: 系统出了点问题。
format:
  day: M月d日
