import pytest

from schema_auditor.advise.describe.voice import Voice

ENGLISH = {
    "purpose": {
        "This tool lists open invoices": "Lists open invoices.",
        "a tool for listing invoices": "Lists invoices.",
        "Lets you search issues": "Search issues.",
        "the current weather for a city": "Gets the current weather for a city.",
        "tails pod logs": "Tails pod logs.",
        "retrieval of one invoice": "Retrieval of one invoice.",
    },
    "use_when": {
        "the user asks for a refund": "Use it when the user asks for a refund.",
        "User wants a PDF": "Use it when the user wants a PDF.",
        "a customer disputes a charge": "Use it when a customer disputes a charge.",
        "a menu only appears on hover": "Use it when a menu only appears on hover.",
        "a list of bills": "Use it for a list of bills.",
        "asked who changed it": "Use it when asked who changed it.",
        "staged the wrong files": "Use it when you staged the wrong files.",
        "the build failed": "Use it when the build failed.",
        "When the id is known": "Use it when the id is known.",
        "Use it to check a total.": "Use it to check a total.",
        "check a total": "Use it to check a total.",
        "checking a total": "Use it for checking a total.",
        "questions about one bill": "Use it for questions about one bill.",
    },
    "not_for": {
        "bulk export; use export_invoices": "Not for bulk export; use export_invoices.",
        "for many, use list_invoices": "For many, use list_invoices.",
        "the id is unknown": "Do not use it when the id is unknown.",
        "search by text": "Do not use it to search by text.",
        "list_invoices is better for many": "list_invoices is better for many.",
    },
    "returns": {
        "Returns the total": "Returns the total.",
        "list of invoices": "Returns a list of invoices.",
        "JSON with the total": "Returns JSON with the total.",
        "records sorted by date": "Returns records sorted by date.",
        "the user names and emails": "Returns the user names and emails.",
        "the path the file was saved to": "Returns the path the file was saved to.",
        "Success message": "Returns a success message.",
        "updated record": "Returns the updated record.",
        "a status code": "Returns a status code.",
        "the rows deleted": "Returns the rows deleted.",
        "- id\n- total": "Returns id, total.",
        "the text. fails on binary files": "Returns the text. Fails on binary files.",
    },
    "side_effects": {
        "none": "Has no side effects.",
        "send an email and mark it paid": "Sends an email and marks it paid.",
        "an email to the customer": "Results in an email to the customer.",
        "bumps updated_at": "Bumps updated_at.",
        "irreversible": "This is irreversible.",
    },
    "prerequisites": {
        "write access": "Requires write access.",
        "Docker 24": "Requires Docker 24.",
        "must be logged in": "You must be logged in.",
        "call login first": "Call login first.",
        "run init": "First run init.",
        "the repo is cloned": "Requires that the repo is cloned.",
    },
    "limits": {"100 rows a call": "Limited to 100 rows a call.", "max 5 MB": "At most 5 MB.", "none": ""},
}
JAPANESE = {
    "purpose": {"請求書の一覧を取得": "請求書の一覧を取得します。"},
    "use_when": {"金額を知りたい": "金額を知りたいときに使います。", "入金の確認": "入金の確認に使います。"},
    "not_for": {"一括出力": "一括出力には使いません。"},
    "returns": {"明細と合計": "明細と合計を返します。", "合計を返します": "合計を返します。"},
    "side_effects": {"元に戻せない": "元に戻せません。", "履歴が残る": "履歴が残ります。"},
    "prerequisites": {"APIキー": "APIキーが必要です。", "ログイン済み": "ログイン済みである必要があります。"},
    "limits": {"1回に100件まで": "1回に100件までです。"},
}


@pytest.mark.parametrize(
    ("language", "topic", "fact", "sentence"),
    [
        (language, topic, fact, sentence)
        for language, table in (("en", ENGLISH), ("ja", JAPANESE))
        for topic, cases in table.items()
        for fact, sentence in cases.items()
    ],
)
def test_a_fact_in_any_shape_becomes_a_sentence(language, topic, fact, sentence):
    assert Voice(language, polite=True).phrase(topic, fact, "get") == sentence


@pytest.mark.parametrize(
    ("description", "fact", "sentence"),
    [
        ("請求書を取得する。", "明細と合計", "明細と合計を返す。"),
        ("获取一张发票的内容。", "返回明细和总额", "返回明细和总额。"),
        ("Obtiene una factura por su número.", "devuelve el total", "Devuelve el total."),
    ],
)
def test_the_authors_language_and_style_are_kept(description, fact, sentence):
    assert Voice.of(description).phrase("returns", fact, None) == sentence
