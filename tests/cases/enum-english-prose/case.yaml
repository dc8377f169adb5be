operations: 1
expect:
  - operation: "GET /things"
    meanings:
      query.p0: {"1": "open", "2": "closed"}
      query.p1: {"1": "open", "2": "closed"}
      query.p2: {"1": "open", "2": "closed"}
      query.p3: {"1": "open", "2": "closed"}
      query.p4: {"1": "open", "2": "closed"}
      query.p5: {"1": "open", "2": "closed"}
      query.p6: {"1": "open", "2": "closed"}
      query.p7: {"1": "open", "2": "closed"}
      query.p8: {"1": "open", "2": "closed"}
      query.p9: {"1": "open", "2": "closed"}
      query.p10: {"1": "open", "2": "closed"}
      query.p11: {"1": "open", "2": "closed"}
      query.p12: {"1": "open", "2": "closed"}
      query.p13: {"1": "open", "2": "closed"}
      query.p14: {"1": "open", "2": "closed"}
      query.p15: {"1": "open", "2": "closed"}
      query.p16: {"1": "open", "2": "closed"}
      query.p17: {"1": "open", "2": "closed"}
      query.p18: {"1": "open", "2": "closed"}
      query.p19: {"1": "open", "2": "closed"}
      query.p20: {"1": "open", "2": "closed"}
      query.p21: {"1": "open", "2": "closed"}
      query.p22: {"1": "open", "2": "closed"}
      query.p23: {"1": "open", "2": "closed"}
      query.p24: {"1": "open", "2": "closed"}
      query.p25: {"1": "open", "2": "closed"}
      query.p26: {"1": "open", "2": "closed"}
      query.p27: {"1": "open", "2": "closed"}
      query.p28: {"1": "open", "2": "closed"}
      query.p29: {"1": "open", "2": "closed"}
      query.p30: {"1": "open", "2": "closed"}
      query.p31: {"1": "open", "2": "closed"}
      query.p32: {"1": "open", "2": "closed"}
      query.p33: {"1": "open", "2": "closed"}
      query.p34: {"1": "open", "2": "closed"}
      query.p35: {"1": "open", "2": "closed"}
      query.p36: {"1": "open", "2": "closed"}
      query.p37: {"1": "open", "2": "closed"}
      query.p38: {"1": "open", "2": "closed"}
      query.p39: {"1": "open", "2": "closed"}
      query.p40: {"-1": "deleted", "0": "draft", "1": "live"}
      query.p41: {"01": "cash", "02": "card"}
      query.p42: {"Y": "yes", "N": "no"}
      query.p43: {"M": "male", "F": "female"}
      query.p44: {"M": "male", "F": "female"}
      query.p45: {"P": "paid", "S": "shipped"}
      query.p46: {"P": "paid", "S": "shipped"}
      query.p47: {"a": "ascending", "d": "descending"}
      query.p48: {"CC": "credit card", "DD": "direct debit"}
      query.p49: {"1": "30 days", "2": "60 days"}
      query.p50: {"1": "in full", "2": "in part"}
      query.p51: {"1": "open", "2": "closed"}
      query.p52: {"S": "small", "M": "medium", "XL": "extra large"}
      query.p53: {"0": "none", "10": "low", "100": "high"}
      query.p54: {"n/a": "not applicable", "a+": "best"}
      query.p55: {"A": "active", "I": "inactive"}
      query.p56: {"1": "pre-paid", "2": "post-paid"}
      query.p58: {"E": "email", "S": "sms"}
      query.p59: {"STATE_A": "continues", "STATE_B": "second"}
