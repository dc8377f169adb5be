# Units and the quantities that need one. Add your own under the same keys in <workspace>/words/units.yaml.

# Each unit with its spellings in descriptions, formats and the ends of names.
units:
  cents: [cents, cent]
  pence: [pence, pennies]
  minor currency units: [smallest currency unit, smallest unit of the currency, smallest unit, minor units,
    minor unit, minor currency units, lowest denomination, smallest denomination]
  micros: [micros]
  dollars: [dollars]
  USD: [usd, us dollars]
  EUR: [eur, euros]
  fen: [fen, 分]
  yuan: [yuan, 元]
  ten thousand yuan: [万元]
  nanoseconds: [nanoseconds, nanos, ns, 纳秒]
  microseconds: [microseconds, usec, 微秒]
  milliseconds: [milliseconds, millisecond, millis, msec, ms, 毫秒]
  seconds: [seconds, secs, sec, 秒]
  minutes: [minutes, mins, 分钟]
  hours: [hours, 小时]
  days: [days, 天]
  weeks: [weeks]
  months: [months]
  bytes: [bytes, 字节]
  kilobytes: [kilobytes, kb]
  megabytes: [megabytes, mb]
  gigabytes: [gigabytes, gb]
  KiB: [kibibytes, kib]
  MiB: [mebibytes, mib]
  GiB: [gibibytes, gib]
  grams: [grams, 克]
  kilograms: [kilograms, kg, 千克, 公斤]
  millimetres: [millimetres, millimeters, mm, 毫米]
  centimetres: [centimetres, centimeters, cm, 厘米]
  metres: [metres, meters, 米]
  kilometres: [kilometres, kilometers, km, 公里, 千米]
  miles: [miles]
  pixels: [pixels, px, 像素]
  percent: [percent, pct, "%"]
  basis points: [basis points]
# Spellings that mean something else at the end of a name.
not_suffixes: [ns, meters, cent]
# How a unit is written in drafts of another language.
names:
  zh:
    cents: 分
    fen: 分（0.01 元）
    yuan: 元
    ten thousand yuan: 万元
    milliseconds: 毫秒
    seconds: 秒
    minutes: 分钟
    hours: 小时
    days: 天
    bytes: 字节
    grams: 克
    kilograms: 千克
    metres: 米
    epoch seconds: 秒级时间戳
    epoch milliseconds: 毫秒级时间戳
  en:
    fen: fen (0.01 yuan)

# A bare number whose name, or Chinese label, ends in one of these gets a question.
amount: [amount, amt, price, fee, fees, cost, balance, salary, wage, subtotal, money, budget, revenue, freight,
  金额, 价格, 单价, 总价, 售价, 费用, 运费, 余额, 总额, 工资]
moment: [time, timestamp, ts, date, at, since, until, deadline, expiry, expires, expiration, 时间, 时间戳, 日期]
duration: [timeout, duration, ttl, interval, delay, latency, elapsed, lifetime, 时长, 超时, 间隔, 耗时, 有效期]
# These make `total` an amount.
money_cues: [amount, price, cost, paid, pay, charge, tax, 金额, 价]
# A name with one of these counts or identifies things.
counts: [count, num, number, id, ids, index, type, rate, ratio]
