# Words that tell codes from plain values. Add your own under the same keys in <workspace>/words/enums.yaml.

# Short values that need no explanation.
plain_values: ["no", "on", up, id, ok, in, or, at, by, to, me, eq, ne, gt, ge, lt, le, gte, lte, ip, os, ui,
  ms, kb, mb, gb, tb, kg, cm, mm, km, mi, px, am, pm, v1, v2, v3, tcp, tls, ssl, ssh, dns, ftp, sftp, smtp, http,
  grpc, sms, mms, csv, tsv, pdf, png, jpg, svg, xml, html, txt, sql, jwt, ssd, hdd, md5, mp3, mp4, s3]
# A field with one of these words holds a standard code or a plain quantity.
plain_fields: [country, countries, currency, currencies, language, lang, locale, region, timezone, zone_id,
  version, http, port, size, limit, count, length, width, height, depth, day, hour, minute, second, week, month,
  year, percent, ttl, interval, duration, timeout, algorithm, alg, protocol, format, encoding, resolution,
  bitrate, rate, scale, zoom, page, unit, exit, error, response, arch, architecture, quantity]
# A whole number with a name that ends so is a code, even with no list of values.
code_fields: [status, state, type, kind, flag, gender, sex, mode, priority, severity]

# Labels that stand before a colon or an equals sign without being codes.
not_codes: [note, warning, important, caution, tip, example, default, deprecated, required, optional, format,
  min, max, id, url, uri, api, nb, eg, ex, see, iso, rfc, utc, gmt, http, https, json, yy, ccyy, mm, dd, hh, ss,
  默认, 默认值, 最小, 最小值, 最大, 最大值, 上限, 下限]
# After a number, these make a quantity (6-digit, 30 days) and not a meaning.
not_meanings: [digit, letter, character, char, bit, byte, based, indexed, way, factor, second, minute, hour,
  day, week, month, year, item, time, to, and, or, through, of, per, in, by, if, is, the, will, when,
  ms, KB, MB, GB, TB, step]
chinese_measures: [个, 位, 天, 次, 页, 条, 到, 至, 年, 月, 日, 小时, 分钟, 秒, 元, 件, 张, 号, 字, 或, 和, 之间, 开始, 时,
  级, 类, 轴, 点, 星, 端]
# Pairs that follow these are a sample value, not a list of codes.
example_cues: [e.g., e.g, eg, example, examples, such as, like, format, 例如, 如, 示例, 比如, 格式]
# A numbered list under one of these holds notes, not codes.
note_headings: [steps, notes, rules, 步骤, 注意, 注意事项, 要求, 限制, 规则, 备注, 说明]
