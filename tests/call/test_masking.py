import json

import pytest

from codegen.gateway.masking.data import Masker
from tests.call.harness import TEXT, fields, reply, text_of


def test_sensitive_fields_are_masked_at_any_depth(shop):
    shop.draft().manifest(sensitive_fields=["home_phone"])
    done = shop.answer(
        {
            "users": [{"Password": "x", "homePhone": 5550100, "has_password": True, "pin": None}],
            "secrets": [{"name": "deploy", "created_at": "today", "value": "x"}],
            "settings": [{"name": "DB_PASSWORD", "value": "x"}],
            "env": ["DB_PASSWORD=x", "MODE=a"],
            "packed": '{"api_key": "x"}',
            "link": "https://ada:x@example.com/a?access_token=x&page_token=2",
        }
    )
    assert done.data == {
        "users": [{"Password": "***", "homePhone": "***", "has_password": True, "pin": None}],
        "secrets": [{"name": "deploy", "created_at": "today", "value": "***"}],
        "settings": [{"name": "DB_PASSWORD", "value": "***"}],
        "env": ["DB_PASSWORD=***", "MODE=a"],
        "packed": '{"api_key":"***"}',
        "link": "https://ada:***@example.com/a?access_token=***&page_token=2",
    }
    assert "homePhone" in done.meta["masked"]


def test_other_formats_are_masked_too(shop):
    shop.draft()
    assert shop.answer("<u id='1'><password>x</password></u>", kind="text/xml").data == {
        "id": "1",
        "password": "***",
    }
    assert shop.answer("name;password\nada;x\n", kind="text/csv").data == "name;password\nada;***\n"
    assert shop.answer("a=1&token=x", kind="application/x-www-form-urlencoded").data == {
        "a": "1",
        "token": "***",
    }
    assert not shop.answer('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', kind="text/xml").success


def test_what_a_tool_reveals_stays_masked_in_logs(shop):
    done = shop.draft().manifest(reveals=["token"]).answer({"token": "t", "password": "p"})
    assert done.data == {"token": "t", "password": "***"}
    assert shop.executor.for_log(shop.tool, done.data) == {"token": "***", "password": "***"}
    assert shop.executor.for_log(None, {"a": {"password": "p"}}) == {"a": {"password": "***"}}


def test_a_secret_argument_is_not_echoed(shop, legacy):
    shop.draft("post", body=fields(password=TEXT))
    for status in (200, 400):
        legacy.will(reply({"message": "hunter2 is weak"}, status))
        assert "*** is weak" in text_of(shop.call({"password": "hunter2"}))
    assert (
        shop.answer({"message": "Rejected api_key=abc, token: 'x y'"}, 400).message
        == "Rejected api_key=***, token: ***"
    )


def test_one_odd_text_does_not_spoil_a_result(shop):
    note = '{"a":' * 500
    assert shop.draft().answer({"note": note}).data == {"note": note}


def test_secrets_in_xml_that_is_packed_into_text_are_masked(shop, caplog):
    shop.draft().manifest(retryable=False)
    packed = (
        '<u token="a b" href="/x?pwd=c&n=1"><n>Ada</n><s:password>d</s:password><pwd><![CDATA[e]]></pwd></u>'
    )
    assert shop.answer({"payload": packed}).data == {
        "payload": '<u token="***" href="/x?pwd=***&n=1"><n>Ada</n><s:password>***</s:password><pwd>***</pwd></u>'
    }
    shop.answer("<r><password>swordfish</password></r>", 500, "text/xml")
    assert "<password>***<" in caplog.text


TEXTS = [
    "user\tpassword\r\nada\tSECRET\r\n",
    'sep=;\nuser;"api_key";note\nada;"SECRET";"a;b"\n',
    "password,user\nSECRET,ada\n",
    "| user | password |\n|---|---|\n| ada | SECRET |\n",
    "key,value\nMODE,fast\nAPI_KEY,SECRET\n",
    "db:\n  host: h\n  password: SECRET\n  port: 5\n",
    'db:\n  password: "SECRET"\n',
    "password: SECRET",
    "private_key: |\n  SECRET\nname: a\n",
    "passwords:\n- SECRET\nname: a\n",
    "env:\n  - name: DB_PASSWORD\n    value: SECRET\n  - name: MODE\n    value: fast\n",
    "[db]\nuser = ada\npassword = SECRET\n",
    "Host: h\r\nAuthorization: SECRET\r\n",
    '{"a": 1, // note\n "password" : "SECRET"}',
    "{'password': 'SECRET', 'n': 1}",
    "password\nSECRET\n",
    "Name,Customer Social Security Number\nada,SECRET\n",
    "user,ada\npassword,SECRET\nport,5\n",
    "secrets:\n  stripe: SECRET\n  more:\n    - SECRET\nname: a\n",
    "db: {user: ada, password: SECRET}\n",
    "MODE=a\nDB_PASSWORD=SECRET\n",
    '<add key="Password" value="SECRET"/><property name="db.password">SECRET</property>',
    "postgres://app:SECRET@db/x",
    "Server=db;Pwd=SECRET;Port=1",
    "<u><password>SECRET</password></u> and more",
    "<table><tr><th>user</th><th><b>Password</b></th></tr>\n<tr><td>ada</td><td class='a'>SECRET</td></tr></table>",
    "<table><tr><th>Password:</th><td>SECRET</td></tr><tr><th>User:</th><td>ada</td></tr></table>",
    '<input name="password" type="text" value="SECRET">',
    "<property><name>db.password</name> <value>SECRET</value></property>",
    "- key: password\n  type: text\n  value: SECRET\n- type: text\n  value: fast\n",
    "NAME   PASSWORD   AGE\n----   --------   ---\nada    SECRET   3d\nbob               4d\n",
    "API Key: SECRET\nUser: ada",
    "用户：ada\n密码：SECRET",
    "mysql --password SECRET --host db",
    "--password SECRET",
    "keytool -password  SECRET",
    "mysql --password \\\n  SECRET",
    'CMD ["run", "--password", "SECRET", "--fast"]',
    "args: [--password, SECRET]",
    "args:\n- --password\n- SECRET\n",
    "curl -u ada:SECRET example.com",
    "curl -H 'X-Api-Key: SECRET' example.com",
    "FROM a\nENV DB_PASSWORD SECRET\n",
    "['user' => 'ada', 'password' => 'SECRET']",
    "<?php\ndefine('DB_PASSWORD', 'SECRET');",
    r"got {\"password\":\"SECRET\"}",
    r'got {"body": "{\"user\": \"{\\\"password\\\" : \\\"SECRET\\\"}\"}"}',
    r"got {\u0022password\u0022:\u0022SECRET\u0022}",
    r'got "{\"env\": \"a\\nDB_PASSWORD: SECRET\\nb\"}"',
    "user[name]=ada&user[password]=SECRET",
    "user%5Bpassword%5D=SECRET",
    '<input value="SECRET" name="password">',
    "-----BEGIN RSA PRIVATE KEY-----\nSECRET\n-----END RSA PRIVATE KEY-----\n",
]


@pytest.mark.parametrize("text", TEXTS)
def test_only_the_secret_changes_in_a_text_and_its_mask_is_not_sent_back(shop, legacy, text):
    shop.draft("put", body=fields(config=TEXT))
    legacy.will(reply({"config": text.replace("SECRET", "hunter22")}))
    done = shop.call({"config": "a"})
    assert (done.data, done.meta["masked"]) == ({"config": text.replace("SECRET", "***")}, ["config"])
    refused = shop.call(done.data)
    assert (refused.code, refused.fields, len(legacy.seen)) == ("PARAM_FORMAT_ERROR", ["config"], 1)


@pytest.mark.parametrize(
    "text",
    [
        "***bold*** and\n\n***\n\nmore, ***so***",
        "Rated *** by guests",
        "Hello, please reset your password\nThanks, Ada\n",
        "Token: expired when I signed in",
        "has_password: true\npassword: null\npage_token: abc\n",
        "name,total\nada,5\n",
        "aGVsbG8Jwt==\n",
        "docker run -u 1000:1000 --password-stdin --token --help",
        "Forgot-password link is broken - password reset fails",
        "curl -u ada:$TOKEN -H 'Authorization: Bearer <token>'",
        "***Note:*** a well-known ***fact***",
    ],
)
def test_ordinary_text_passes_both_ways(shop, legacy, text):
    legacy.will(reply({"note": text}))
    done = shop.draft("put", body=fields(note=TEXT)).call({"note": text})
    assert (done.data, done.meta, json.loads(legacy.seen[0].body)) == ({"note": text}, None, {"note": text})


@pytest.mark.parametrize(
    "value",
    [
        {"columns": ["user", "password"], "rows": [["ada", "SECRET"]]},
        {"columns": [{"name": "user"}, {"name": "api_key"}], "values": [["ada", "SECRET"]]},
        {"table": [["user", "n", "password"], ["ada", 1, "SECRET"]]},
        {"headers": [["Accept", "json"], ["Authorization", "SECRET"]]},
        {"name": "Production", "key": "API_KEY", "value": "SECRET"},
        {"ParameterKey": "DBPassword", "ParameterValue": "SECRET"},
        {"field": "password", "oldValue": "SECRET", "newValue": "SECRET"},
        {"columns": ["user", "password"], "data": {"rows": [["ada", "SECRET"]]}},
        {"columns": [{"field": "n"}, {"field": "pwd"}], "rows": [{"id": 1, "cell": ["ada", "SECRET"]}]},
        {"keys": ["user", "password"], "values": ["ada", "SECRET"]},
        {"label": "API Key", "value": "SECRET"},
        {"op": "replace", "path": "/password", "value": "SECRET"},
        {"field": "password", "from": "SECRET", "to": "SECRET"},
        {"name": "Reset password", "content": "Click the link"},
        {"pass": "SECRET", "tests": {"pass": 12}},
        {"args": ["mysql", "--password", "SECRET", "--token", "--host", "db"]},
        {"args": ["curl", "-u", "ada:SECRET", "--user", "1000:1000"]},
        {"required": ["password", "email"]},
        {"name": "DB_PASSWORD", "default": "SECRET"},
        {"key": "DEPLOY", "value": "SECRET", "masked": True},
        {"key": "DEPLOY", "value": "fast", "masked": False},
        {"Name": "/shop/db", "Type": "SecureString", "Value": "SECRET"},
        {"kind": "Secret", "data": {"db": "SECRET"}},
        {"metadata": {"columns": ["user", "password"]}, "rows": [["ada", "SECRET"]]},
        {
            "schema": {"fields": [{"name": "n"}, {"name": "pwd"}]},
            "rows": [{"f": [{"v": "1"}, {"v": "SECRET"}]}],
        },
    ],
)
def test_a_secret_that_is_named_by_a_value(value):
    assert Masker().mask(value) == json.loads(json.dumps(value).replace("SECRET", "***"))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Server=db;Password=a b;User=ada", "Server=db;Password=***;User=ada"),
        ("Server=db;Pwd={a;b};", "Server=db;Pwd=***;"),
        ("postgres://app:a@b@db/x?by=c@d", "postgres://app:***@db/x?by=c@d"),
        ("Authorization: Bearer abc", "Authorization: ***"),
        ("sent Authorization: Bearer abcdefgh twice", "sent Authorization: *** twice"),
    ],
)
def test_no_part_of_an_awkward_secret_is_left(text, shown):
    assert Masker().mask(text) == shown


@pytest.mark.parametrize("times", [1, 2, 3])
@pytest.mark.parametrize("has_quotes", [True, False])
def test_an_escaped_document_is_masked_like_any_other(shop, legacy, times, has_quotes):
    def escaped(pin, password, value, phone):
        document = {"password": password, "a": {"pwd": pin}, "env": [{"name": "API_KEY", "value": value}]}
        text = json.dumps(document | {"phone": phone, "n": 1}, separators=(",", ":"))
        for _ in range(times):
            text = json.dumps(text)
        return text if has_quotes else text[1:-1]

    shop.draft("put", body=fields(owner=TEXT)).manifest(sensitive_fields=["owner.phone"])
    done = shop.answer({"owner": escaped(1234, 'a"b\\c', "hunter22", "555")})
    assert (done.data, done.meta["masked"]) == ({"owner": escaped(*["***"] * 4)}, ["owner"])
    assert shop.call(done.data).code == "PARAM_FORMAT_ERROR"


def test_an_escaped_secret_is_masked_in_an_error_in_a_cut_text_and_as_an_echo(shop, monkeypatch):
    monkeypatch.setenv("SHOP_KEY", "k3y/with+slash")
    shop.draft().system(credentials={"main": {"type": "bearer", "env": "SHOP_KEY"}})
    failed = shop.answer({"message": r"No user for {\"password\":\"hunter22\"}"}, status=400)
    assert "No user for" in failed.message and "hunter22" not in failed.message
    assert "hunt" not in shop.answer({"log": r"got {\"password\":\"hunt"}).data["log"]
    assert "slash" not in shop.answer({"log": r'{"sent":"k3y\/with+slash"}'}).data["log"]


def test_a_listed_field_is_masked_however_its_path_is_written(shop):
    shop.draft().manifest(sensitive_fields=["salary", "owner.phone"])
    done = shop.answer({"staff.salary": 5, "owner": '{"phone":"1","n":2}'})
    assert done.data == {"staff.salary": "***", "owner": '{"phone":"***","n":2}'}
    assert shop.answer("<password>a</password>", kind="text/xml").data == {"password": "***"}


def test_a_path_that_starts_outside_the_wrapper_is_an_error(shop):
    shop.draft().system(wrapper={"code": "code", "data": "data", "success": [0]})
    shop.manifest(sensitive_fields=["data.salary"], result_fields={"drop": ["data.cost", "margin"]}).load()
    found = shop.tool.unmatched_fields
    assert [message.split()[-1] for _, message in found] == ["salary.", "cost."]


def test_a_path_into_a_text_field_is_an_error(shop):
    shop.draft(returns=fields(name=TEXT, owner=fields(phone=TEXT)))
    shop.manifest(sensitive_fields=["name.phone", "owner.phone"]).load()
    assert [keys for keys, _ in shop.tool.unmatched_fields] == [("sensitive_fields", 0)]


def test_xml_whose_order_is_lost_says_so(shop):
    done = shop.draft().answer("<a><move>1</move><turn>2</turn><move>3</move></a>", kind="text/xml")
    assert (done.data, list(done.meta)) == ({"move": ["1", "3"], "turn": "2"}, ["changed"])


def test_a_path_masks_only_the_field_that_it_leads_to(shop):
    shop.draft().manifest(sensitive_fields=["owner.phone", "items[].cost", "by_id.*.pay"])
    body = {"phone": "1", "owner": {"Phone": "2"}, "items": [{"cost": {"id": 3}}], "by_id": {"7": {"pay": 4}}}
    done = shop.answer([body])
    masked = {"owner": {"Phone": "***"}, "items": [{"cost": {"id": "***"}}], "by_id": {"7": {"pay": "***"}}}
    assert (done.data, done.meta["masked"]) == ([body | masked], ["Phone", "cost", "pay"])
    assert shop.answer("owner:\n  phone: 2\n", kind="application/yaml").data == "owner:\n  phone: ***\n"


def test_an_echoed_credential_is_masked_and_named_and_a_lookalike_is_left(shop, monkeypatch):
    monkeypatch.setenv("KEY", "123456")
    shop.draft("put", body=fields(note=TEXT))
    shop.system(credentials={"key": {"type": "bearer", "env": "KEY"}})
    done = shop.answer({"order": "SO-20241234567", "note": "use 123456 here", "n": 123456})
    assert done.data == {"order": "SO-20241234567", "note": "use [masked]*** here", "n": "***"}
    assert done.meta["masked"] == ["n", "note"]
    assert {shop.call({"note": done.data[key]}).code for key in ("note", "n")} == {"PARAM_FORMAT_ERROR"}


def test_an_approver_sees_the_end_of_an_account_and_nothing_of_a_password():
    given = {
        "payee": {"iban": "DE89370400440532013000"},
        "cvv": "123",
        "password": "correct horse",
        "memo": "a" * 9,
    }
    shown = {"payee": {"iban": "***3000"}, "cvv": "***", "password": "***", "memo": "***"}
    assert Masker(["memo"]).for_approver(given) == shown


def test_a_settings_line_is_masked_to_its_end():
    assert (
        Masker().mask("A=1\nDB_PASSWORD=a,b; c\ntoken=x&page=2") == "A=1\nDB_PASSWORD=***\ntoken=***&page=2"
    )
