operations: 1
expect:
  - operation: "GET /things"
    meanings:
      query.p0: {"A": "apple", "B": "bean"}
      query.p1: {"A": "apple", "B": "bean"}
      query.p2: {"A": "apple", "B": "bean"}
      query.p3: {"Y": "是", "N": "否"}
      query.p4: {"10": "open", "20": "closed"}
      query.p5: {"100": "待审", "200": "通过"}
      query.p6: {"100": "待审", "200": "通过"}
      query.p7: {"10": "待审核", "30": "已拒绝"}
      query.p8: {"1": "open", "2": "closed"}
      query.p9: {"0": "open", "1": "closed"}
      query.p10: {"0": "open", "1": "closed"}
      query.p11: {"P": "paid", "U": "unpaid"}
      query.p13: {"P": "paid", "U": "unpaid"}
      query.p14: {"P": "paid", "U": "unpaid"}
      query.p15: {"P": "paid", "U": "unpaid"}
      query.p18: {"P": "paid", "U": "unpaid"}
      query.p19: {"1.5": "slow", "2.5": "fast"}
      query.p20: {"1.5": "slow", "2.5": "fast"}
      query.p21: {"<": "less", ">": "more"}
      query.p23: {"1": "open", "2": "closed"}
      query.p24: {"P": "paid", "U": "unpaid"}
      query.p25: {"P": "paid", "U": "unpaid"}
      query.p27: {"P": "paid", "U": "unpaid"}
      query.p28: {"1": "open", "2": "closed"}
      query.p29: {"1": "open", "2": "closed"}
      query.p30: {"asc": "from A to Z", "desc": "from Z to A"}
      query.p31: {"asc": "oldest", "desc": "newest"}
      query.p33: {"1": "A", "2": "B"}
      query.p34: {"1": "10%", "2": "20%"}
      query.p35: {"0": "no", "1": "yes"}
      query.p36: {"0": "no", "1": "yes"}
      query.p37: {"1": "low", "3": "high"}
      query.p38: {"0": "sunday", "6": "saturday"}
      query.p39: {"1": "open", "2": "closed"}
      query.p40: {"0": "pending", "1": "paid", "2": "void"}
      query.p42: {"T1": "tier one", "T2": "tier two"}
      query.p43: {"1001": "no stock", "1002": "no credit"}
      query.p44: {"D": "day", "Y": "year"}
      query.p45: {"D": "day", "M": "month"}
      query.p46: {"1": "day", "3": "month"}
      query.p47: {"0": "否", "1": "是"}
      query.p48: {"1": "是", "0": "否"}
      query.p49: {"0": "待付款", "-1": "已取消"}
      query.p50: {"1": "普通", "2": "秒杀"}
      query.p51: {"A": "普通", "B": "秒杀"}
      query.p52: {"wechat": "微信", "alipay": "支付宝"}
      query.p53: {}
      query.p54: {"1": "满100减20", "2": "满200减50"}
      query.p55: {"1": "VIP1", "2": "VIP2"}
      query.p57: {"1": "个人", "2": "企业"}
      query.p58: {"1": "个人", "2": "企业"}
      query.p59: {"1": "日报", "3": "年报"}
      query.p60: {"0": "待支付", "-1": "已取消"}
      query.p61: {"1": "文本", "2": "图片"}
      query.p62: {}
      query.p63: {"1": "上架", "0": "下架"}
      query.p64: {"0": "禁用", "1": "启用"}
      query.p65: {"0": "关闭", "1": "开启"}
      query.p66: {"1": "APP", "2": "H5", "3": "小程序"}
      query.p67: {"0": "关闭", "1": "开启"}
      query.p68: {"1": "ouvert", "2": "fermé"}
      query.p69: {"0": "無効", "1": "有効"}
      query.p70: {"0": "대기", "1": "완료"}
      query.p71: {"0": "новый", "1": "готов"}
