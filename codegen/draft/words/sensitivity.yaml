# The words behind `data_sensitivity` and `sensitive_fields`. A workspace adds its own in words/sensitivity.yaml.
# Write nouns in the singular. An entry may have up to three words.

# What a tool is about: words of its path, operation id and summary.
public_subjects: [health check, healthz, liveness, readiness, openapi, swagger, 健康检查, 健康检测]
confidential_subjects: [
  salary, payroll, payslip, pay slip, paystub, pay stub, wage, compensation, pension, performance review,
  appraisal, disciplinary, bank account, bank statement, tax return, credit report, credit score, audit log,
  background check, kyc, secret, credential,
  工资, 薪资, 薪酬, 薪水, 奖金, 绩效, 社保, 公积金, 个税, 银行账户, 银行卡, 征信, 审计日志]
restricted_subjects: [
  patient, medical record, health record, prescription, biometric, passport, ssn, social security,
  病历, 病人, 患者, 处方, 身份证, 护照]

# How the names of a result's own fields end.
confidential_fields: [
  salary, wage, gross pay, net pay, annual income, credit score, date of birth, birth date, iban,
  bank account number, id card, id card no, id card number, id number, national id, passport number, ssn,
  social security number, ethnicity, religion, 工资, 薪资, 身份证号]
restricted_fields: [cvv, cvc, diagnosis, medical history, 病史]

# More names to mask, besides the passwords, tokens, keys, card and identity numbers that always are.
masked_fields: []
