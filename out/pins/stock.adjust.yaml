# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 2
tool_id: stock.adjust
risk_level: medium
data_sensitivity: internal
required_permissions: ["stock:write"]
inferred_risk: medium
contract:
  operation: POST /stock/adjust
  parameters: "2a02045d7912bd77744661d53ff655bb"
  results: "643d5437104296e21d906ecb15b2c96a"
  auth: "30d61b9e1af118694060e63ae46ee280"
base_url: http://127.0.0.1:8082/wms
result_names: "643d5437104296e21d906ecb15b2c96a"
meanings:
  wrapper: "2d2fc4be069d04896ffc53e890b8931a"
  wrapper.success: "87e03f90d21d9893446d8e15acabe84c"
  credentials.令牌: "34b4dd0d403cea97e8d8dc8885e55f49"
  parameters.reason: "3667909a2423ddf95b35e804cd7cb9d1"
