operations: 1
expect:
  - operation: "GET /things"
    meanings:
      query.p0: {"0": "pending", "9": "cancelled"}
      query.p1: {"10": "new", "20": "in progress"}
      query.p2: {"A": "active", "D": "deleted"}
      query.p3: {"A": "active", "I": "inactive"}
      query.p4: {"pp": "prepaid", "cc": "collect"}
      query.p5: {"1": "credit", "9": "other"}
      query.p6: {"10": "credit", "20": "debit"}
      query.p7: {"CR": "credit", "DR": "debit"}
      query.p8: {"CR": "credit", "DR": "debit"}
      query.p9: {"CR": "credit", "DR": "debit"}
      query.p10: {"A": "active", "I": "inactive"}
      query.p11: {"1": "open", "2": "closed"}
      query.p12: {"1": "open", "2": "closed"}
      query.p13: {"A": "active", "I": "inactive"}
      query.p14: {"A": "active", "I": "inactive"}
      query.p15: {"A": "active", "I": "inactive"}
      query.p16: {"A": "active", "I": "inactive"}
      query.p18: {"0": "off", "1": "on"}
      query.p19: {"A": "active", "I": "inactive"}
      query.p20: {"A": "active", "I": "inactive"}
      query.p21: {"0": "off", "1": "on"}
      query.p22: {"A": "active", "I": "inactive"}
      query.p24: {"a": "active", "i": "inactive"}
      query.p25: {"pp": "prepaid", "cc": "collect"}
      query.p26: {"prepaid": "first", "collect": "later"}
      query.p27: {"-1": "gone", "0": "here"}
      query.p28: {"A": "active", "I": "inactive"}
      query.p29: {"1": "open", "2": "closed"}
      query.p30: {"1": "open", "2": "closed"}
      query.p31: {"N": "no", "Y": "yes"}
      query.p32: {"0": "none", "4": "run"}
      query.p33: {"1": "Mr", "2": "Mrs", "3": "Dr"}
      query.p34: {"1": "E-mail", "2": "X-ray"}
      query.p35: {"1": "Net 30", "2": "Net 60"}
      query.p36: {"A": "Type 1", "B": "Type 2"}
      query.p37: {"1": "2-day shipping", "2": "5-day shipping"}
      query.p38: {"0": "off", "1": "on"}
      query.p39: {"OPEN": "running", "DONE": "finished"}
      query.p40: {"pp": "prepaid", "cc": "collect"}
      query.p41: {"1A": "first", "2B": "second"}
      query.p42: {"1A": "first", "2B": "second"}
      query.p43: {"0": "unknown", "M": "male"}
      query.p44: {"1": "yes", "0": "no"}
      query.p45: {"S": "small", "L": "large"}
      query.p46: {"0": "正常订单", "1": "秒杀订单"}
      query.p47: {"0": "否", "1": "是"}
      query.p48: {"0": "待审核", "2": "驳回"}
      query.p49: {"1": "男", "2": "女"}
      query.p50: {"-1": "删除", "1": "正常"}
      query.p51: {"0": "未开始", "2": "已结束"}
      query.p52: {"1": "月卡", "3": "年卡"}
      query.p53: {"0": "正常", "1": "冻结"}
      query.p54: {"0": "正常", "1": "冻结"}
      query.p55: {"0": "正常", "1": "冻结"}
      query.p56: {"0": "正常", "1": "冻结"}
      query.p57: {"0": "正常", "1": "冻结"}
      query.p58: {"00": "正常", "99": "注销"}
      query.p59: {"0": "正常", "1": "冻结"}
      query.p61: {"0": "正常", "1": "冻结"}
      query.p62: {"A": "按件", "B": "按重量"}
      query.p64: {"SUCCESS": "支付成功", "REFUND": "转入退款"}
      query.p65: {"0": "正常", "1": "冻结"}
      query.p66: {"0": "未读", "1": "已读"}
      query.p67: {"1": "进行中", "3": "已取消"}
      query.p68: {"1": "男", "2": "女"}
      query.p69: {"1": "A类", "2": "B类"}
      query.p71: {"PAID": "已支付", "SENT": "已发货"}
