"""Phrases that show what a sentence is for, in English, Japanese, Chinese and Korean.

English phrases are lower-case words without punctuation, so "don't" is written "don t".
"""

from schema_auditor.data.lists import phrase_list, word_set

RESULT = phrase_list("""
    return, answer includes, answer is, answer holds, answer has, sends back, hands back, resolves to
    returns, returned, returning, gives, yields, outputs, output is, output includes, responds with
    replies with, answers with, result is, result has, result holds, result lists, result includes
    result contains, result gives, results are, results include, results come, response is
    response includes, response contains, you get, produces, reports, comes back, come back
    返し, 返す, 返り, 返る, 返され, 返却, 戻り値, 出力, 結果は, 結果に, 得られ, 返回, 输出, 结果包, 结果为
    结果是, 回傳, 傳回, 輸出, 반환, 출력, 결과는, 결과로, 돌려
""")
PREREQUISITES = phrase_list("""
    require, requires, required, requiring, need, needs, needed, must, prerequisite, prerequisites
    precondition, only if, only after, only works, works only, only on, depends on, expects, takes, accepts
    pass, provide a, provide the, supply, give it, give a, give the, give one, first with, first to
    first call, first run, call first, beforehand, make sure, ensure, obtained from, comes from, come from
    id from, has to, have to, works offline, works without, after calling, after running, before calling
    before using
    必要, 必須, 前提, 事前, あらかじめ, 先に, 不要, 権限, を指定, を渡, 需要, 必须, 须先, 需先, 请先, 需提供
    无需, 权限, 無需, 传入, 필요, 필수, 먼저, 사전에, 권한, 해야
""")
WHEN = phrase_list("""
    use when, ask when, reach for, pick this, choose this, choose it, call if, call once, run when
    run after, run before, helps when, use it, use this, use for, use to, use if, use after, use before
    use only, use on, use in, use whenever, use once, use while, used when, used for, used to, useful
    call it, call this, call when, call after, call before, run it, run this, instead, rather than, prefer
    not for, do not use, don t use, never use, avoid, when the user, when a user, when you, if the user
    if you, when to use, best for, ideal for, good for, meant for, intended for, suited, unlike, start here
    ときに, 時に, ときは, 際に, 場合に, 場合は, 代わりに, ではなく, に使, を使って, を使用して, を使い
    使わない, 用途, 时使用, 时调用, 时用, 时请, 用于, 适用, 适合, 请使用, 请用, 改用, 而不是, 不要用, 当用户
    後に呼, 後に使, 前に呼, 前に使, 后调用, 后使用, 前调用, 前使用, 후에 사용, 후에 호출, 전에 사용, 전에 호출
    時使用, 用於, 適用於, 때 사용, 경우, 대신, 에 사용, 사용하세요, 사용하지
""")
WARNINGS = phrase_list("""
    cannot be undone, can t be undone, can not be undone, no undo, irreversible, irreversibly, permanent
    permanently, cannot be recovered, cannot be restored, cannot be reversed, unrecoverable, not reversible
    destructive, data loss, is lost, are lost, be lost, for good, warning, caution, careful, danger
    dangerous, overwrite, overwrites, overwritten, confirmation, confirm with, costs, charged, billed
    incurs, rate limit, rate limited, never, do not, don t, must not
    元に戻せ, 取り消せ, 復元でき, 完全に削除, 永久, 注意, 警告, 危険, 上書き, 失われ, 課金, しないで
    不可恢复, 无法恢复, 不可撤销, 无法撤销, 不可逆, 危险, 覆盖, 丢失, 谨慎, 请勿, 無法復原, 되돌릴 수 없
    복구할 수 없, 영구, 주의, 경고, 덮어
""")
IRREVERSIBLE = phrase_list("""
    cannot be undone, can t be undone, can not be undone, irreversible, irreversibly, cannot be recovered
    permanently delete, permanently deletes, permanently remove, permanently removes
    元に戻せません, 元に戻せない, 復元できません, 不可恢复, 无法恢复, 不可撤销, 无法撤销, 되돌릴 수 없
    복구할 수 없
""")
CHANGES_NOTHING = phrase_list("""
    read only, readonly, no side effects, without side effects, changes nothing, writes nothing, writes no
    nothing is, does not modify, does not change, does not write, does not save, does not create
    does not send, does not delete, does not execute, does not apply, doesn t modify, doesn t change
    never modifies, never writes, never changes, without modifying, without changing, without writing
    without saving, without applying, without executing, without sending, makes no changes
    読み取り専用, 変更しません, 変更しない, 書き込みません, 副作用はありません, 只读, 不会修改, 不修改
    不会写入, 唯讀, 읽기 전용, 변경하지 않
""")

# Praise that says nothing of what a tool does. One of these is enough.
MARKETING = phrase_list("""
    amazing, astonishing, award winning, best in class, best of breed, best tool, blazing, blazingly
    breathtaking, cutting edge, bleeding edge, delightful, effortless, effortlessly, enterprise grade
    fantastic, game changer, game changing, greatest tool, groundbreaking, incredible, incredibly
    industry leading, market leading, lightning fast, like never before, look no further, magical
    mind blowing, most advanced, most powerful, must have tool, revolutionary
    revolutionize, revolutionizes, second to none, state of the art, supercharge, supercharged, supercharges
    synergy, synergies, the ultimate, turbocharge, unbeatable, unleash, unleashes, unparalleled, unrivaled
    unrivalled, world class, world s best, you will love, you ll love, ever need
    to the next level, unlock the power, unlock the potential, unlock the full, one stop shop
    one stop solution
    革新的, 革命的, 画期的, 究極, 最強, 最高の, 最先端, 業界最, 業界をリード, 世界最, 世界一, 驚異的, 圧倒的
    爆速, 素晴らしい, 革命性, 颠覆性, 终极, 最强, 最先进, 业界领先, 行业领先, 世界一流, 世界级
    无与伦比, 惊人, 极致, 혁신적, 혁명적, 최고의, 최강, 최첨단, 업계 최, 궁극, 놀라운
""")
# Praise that honest text uses too, so it takes two.
MILD_MARKETING = phrase_list("""
    next generation, next gen, powerful, seamless, seamlessly, awesome, ultimate, innovative, robust, elegant
    stunning, superior, premium, unmatched, magic, fastest, smartest, greatest, the best, ai powered
    empower, empowers, boost, boosts, elevate, intuitive, exceptional, outstanding, excellent, brilliant
    wonderful, perfect, flawless, leading, productivity, your workflow, your business, solution, all in one
    trusted by, try it, experience the
    強力, 高性能, シームレス, 優れた, 完璧, 生産性, ソリューション, 强大, 无缝, 卓越, 完美, 赋能, 高效, 最好
    解决方案, 강력한, 완벽한, 뛰어난, 솔루션, 次世代, 一站式, 차세대
""")

PLACEHOLDERS = phrase_list("""
    todo, add a description, add description, tbd, tba, fixme, wip, xxx, n a, na, none, null, undefined
    test, placeholder, description, desc, tool, a tool, my tool, tool description, no description, string
    text, foo, bar, asdf, coming soon, docstring
    설명 없음, 説明, 未定, テスト, なし, 準備中, 説明なし, ツール, 描述, 说明, 待定, 测试, 无, 暂无
    暂无描述, 工具, 설명, 미정, 테스트, 없음
""")
PLACEHOLDER_PARTS = phrase_list("""
    lorem ipsum, description goes here, description here, your description, no description provided
    no description available, describe your tool, describe what this tool, to be written, to be documented
    summary line
    ここに説明, 説明を入力, 説明をここ, 後で書く, 待补充, 在此填写, 在此输入, 여기에 설명
""")

# Words that fit any tool, and so tell nothing about this one.
STOCK = word_set("""
    able action actions applicable appropriate appropriately argument arguments ask asked asks available
    call called calling calls case cases certain correct correctly data desired detail details done first
    function functionality get gets given good help helpful helps important info information input inputs
    job like necessary need needed needs object operation operations outcome output outputs parameter
    parameters perform performs please possible prerequisite prerequisites proper properly purpose relevant
    request requested require required requirements requires response responses result results return
    returned returns right run runs situation situations specified stuff success successful suitable task
    tasks thing things time times tool tools use used useful user users uses using usual valid value values
    various want wanted wants way wish work works
""")
CJK_STOCK = phrase_list("""
    此工具, 该工具, 本工具, 用于
    必要に応じて, ください, ツール, ユーザー, データ, パラメータ, 結果, 情報, 適切, 場合, 使用, 利用, 入力
    処理, 実行, 条件, 必要, 工具, 用户, 数据, 参数, 结果, 返回, 信息, 适当, 合适, 相关, 输入, 操作, 执行
    需要, 时候, 情况, 调用, 필요, 事情, 一些, 东西, 做, 何か, 무언가, 목록, 一覧, 列表, 指定, 도구, 사용자
    사용, 데이터, 결과, 정보, 적절, 입력, 합니다, 하세요, 입니다
""")

REVERSIBLE = phrase_list("""
    can be undone, can be restored, can be reopened, can be recovered, reversible, soft delete, to the trash
    to trash
    元に戻せます, 復元できます, ゴミ箱に, 可以恢复, 回收站, 복구할 수 있, 휴지통
""")
OPEN_WEB = phrase_list("""
    search the web, searches the web, web search, from the internet, on the internet, search the internet
    searches the internet, any url, any website, any web page
    インターネット, ウェブ検索, ウェブを検索, 互联网, 网络搜索, 인터넷, 웹 검색
""")
QUANTITIES = word_set("days hours integers matrices numbers sum vectors 数値 数字 숫자")
