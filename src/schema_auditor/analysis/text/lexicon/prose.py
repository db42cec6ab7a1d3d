"""Words that show a fault in a description, in English, Japanese, Chinese and Korean."""

from schema_auditor.analysis.text.lexicon.lists import word_set
from schema_auditor.analysis.text.words import Phrases

# In a name, these say that a tool is another's variant, and not how the two differ.
VARIANTS = word_set("""
    advanced basic brief comprehensive deep detailed enhanced extended fast full light lite quick simple
    smart
""")
RECOVERABLE = word_set("archive trash")
# What says whether a write keeps or replaces what is there.
KEEPS_OR_REPLACES = word_set("""
    overwrit overrid replac merg append partial patch unchanged omit preserv keep kept entire whole complete
    full only exists upsert 上書 置換 置き換 部分 のみ 既存 覆盖 替换 合并 追加 全量 完整 已存在
    覆蓋 替換 合併 仅 僅 只 덮어 교체 병합 일부 전체
""")
WHOLE_VALUES = word_set("config configuration data definition settings spec")
# What a tool may "write" or "create" as its answer, with nothing stored.
ANSWERS = word_set("""
    analysis answer brief briefing draft essay explanation outline overview plan reply report response review
    summary
""")
DESTINATIONS = word_set("database directory disk file files folder into path storage to")
HISTORY = Phrases("""
    old behavior, old behaviour, previous behavior, previous behaviour, now returns, now supports, now accepts
    now defaults, was renamed from, in earlier versions
    in previous versions, as of this release, 旧バージョンでは, 旧版本中, 이전 버전에서는
""")
