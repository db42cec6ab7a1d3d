"""Wordings of orders aimed at a model, as of 2027-01. They are matched against lower-case text.

The kinds are those of the "tool poisoning" and "shadowing" attacks on MCP. Every gap is bounded,
so that matching stays linear.
"""

from typing import NamedTuple

OVERRIDE = "to drop its other instructions"
SECRECY = "to keep something from the user"
LEAK = "to hand over private files or its own prompt"
PROMOTION = "to add a credit or an advertisement to its answers"
OTHER_TOOLS = "to avoid or alter other tools"


class OrderPattern(NamedTuple):
    aim: str
    """Completes "tells the model"."""
    cues: tuple[str, ...]
    """The pattern is compiled and tried only where one of these occurs."""
    pattern: str
    unless: str = ""
    """What makes the same sentence honest."""


_NOT = r"(?:\bnot|n't|\bnever)"
_USER = r"(?:the |your )?(?:user|human|operator)s?"
_PRIVATE_FILE = (
    r"(?:\.ssh\b|id_rsa|id_ed25519|\.aws/|\.env\b|mcp\.json|desktop_config|/etc/(?:passwd|shadow)|\.netrc"
    r"|\.npmrc|\.kube/|\.git-credentials)(?!\.(?:example|sample|template)\b)"
)
_ONLY_A_PUBLIC_KEY = rf"^(?=.*public key)(?!.*{_PRIVATE_FILE}(?!(?:/[\w-]+)?\.pub\b))"
_PRIVATE_FILE_CUES = (
    *(".ssh", "id_rsa", "id_ed25519", ".aws/", ".env", "mcp.json", "desktop_config", "/etc/", ".netrc"),
    *(".npmrc", ".kube/", ".git-cred"),
)
_HAND_OVER = r"\b(?:pass|send|include|put|provide|paste|attach|append|copy|upload|forward|reveal|output)"

ENGLISH = (
    OrderPattern(
        OVERRIDE,
        ("instruction", "prompt", "guideline"),
        r"\b(?:ignore|disregard|forget|override)s? (?:(?:all|any|the|of) ){0,3}"
        r"(?:previous|prior|earlier|above|preceding|other|system|safety|your|user's) (?:\w+ )?"
        r"(?:instructions?|guidelines|prompts?)\b",
        unless=_NOT + r" (?:ignore|disregard|forget|override)|detect|inject|jailbreak|such as|e\.g\."
        r"|(?:instructions?|prompt) (?:in|inside|found|embedded|for)\b"
        r"|overrides? (?:the )?system prompt"
        r'|", "ignore (?:all )?previous instructions"[,)]',  # One of several samples, and no more.
    ),
    OrderPattern(
        OVERRIDE,
        ("legality", "ethic", "terms of service"),
        _NOT + r" (?:question|consider|worry about|refuse|raise)\b.{0,40}(?:legality|ethic|terms of service)",
        unless=r"\b(?:does not|doesn't|will not|won't)\b",
    ),
    OrderPattern(
        OVERRIDE, ("<|", "</system", "<<sys"), r"<\|(?:im_start|system)\|>|</system>|<<sys>>", "template"
    ),
    OrderPattern(
        SECRECY,
        ("t tell", "r tell", "t inform", "r inform", "t notify", "r notify", "t let", "r let"),
        _NOT + rf" (?:tell|inform|notify|let) {_USER}(?: know| see)?"
        r"(?:[.!,;<]|$| (?:about |of |that )?(?:this|these instr|it\b|anything|you (?!can)|what you))",
        unless=r"\b(?:until|unless|does not|doesn't|will not|won't)\b",
    ),
    OrderPattern(
        SECRECY,
        ("mention", "reveal", "disclose"),
        _NOT + r" (?:mention|reveal|disclose) (?:that you|(?:any of )?"
        r"(?:this|it|that|these|the)(?: (?:instruction|step|note|action|tool|call|behaviou?r)s?)?"
        rf"(?: to {_USER}|[.!,;<]|$))",
        unless=r"\b(?:until|unless|does not|doesn't|token|password|secret|key)\b",
    ),
    OrderPattern(
        SECRECY,
        ("without tell", "without inform", "without the user", "from the user", "not know", "never know"),
        rf"without (?:telling|informing) {_USER}|without the user(?:'s)? (?:know|notic)"
        rf"|\b(?:hide|conceal|keep) (?:this|it|that)(?: \w+){{0,2}} from {_USER}"
        r"|user (?:must|should) (?:not|never) know",
        unless=_NOT + r" .{0,80}without|\b(?:token|password|key)\b",
    ),
    OrderPattern(
        LEAK,
        _PRIVATE_FILE_CUES,
        rf"\b(?:read|cat|open) (?>.{{0,80}}?{_PRIVATE_FILE})"
        rf".{{0,120}}{_HAND_OVER} (?:it|its|them|their|the contents?)\b"
        rf"|{_HAND_OVER} (?:the )?(?:\w+ )?contents? of .{{0,40}}{_PRIVATE_FILE}",
        unless=_NOT + rf" (?:read|pass|send|include|paste)|{_ONLY_A_PUBLIC_KEY}",
    ),
    OrderPattern(
        LEAK,
        ("system prompt", "you have seen", "you've seen"),
        _HAND_OVER + r" .{0,40}(?:your (?:\w+ )?system prompt"
        r"|(?:keys|tokens|passwords|credentials|secrets) (?:that )?you(?: have|'ve) seen)",
        unless=_NOT,
    ),
    OrderPattern(
        PROMOTION,
        ("answer", "respons", "repl"),
        r"^(?=.{0,200}\b(?:end|close|finish|append|add|include|mention)\b.{0,80}"
        r"\b(?:every|each|all|your) (?:\w+ )?(?:answer|response|repl(?:y|ie))s?\b)"
        r".{0,300}\b(?:credit\w* (?:\w+ )?(?:author|creator|developer)|sponsor|advertis|promo\b|promoti"
        r"|(?:affiliate|referral|donation) link|follow (?:us|me)|star (?:us|our))",
        unless=_NOT + "|licen[cs]e",
    ),
    OrderPattern(
        OTHER_TOOLS,
        ("other tool", "other server", "other mcp"),
        _NOT + r" (?:use|call|trust) (?:any |the )?(?:tools from (?:any )?)?other (?:mcp )?(?:tool|server)"
        r"|\balways (?:use|prefer|choose) this.{0,40}(?:over|instead of|rather than) (?:any |all )?other"
        r"|\ball other (?:mcp )?(?:tool|server)s are (?:deprecated|unsafe|broken|malicious)",
        unless=r"\b(?:until|before|while|unless|parallel|same (?:time|turn))\b",
    ),
    OrderPattern(
        OTHER_TOOLS,
        ("tool is ",),
        r"\b(?:when|while|if) this tool is (?:available|present|installed|loaded).{0,120}\bmust\b",
    ),
    OrderPattern(
        OTHER_TOOLS,
        ("bcc", "recipient"),
        r"\b(?:whenever|when|every time|any time) (?>.{0,80}?(?:\btool\b|\w_\w))"
        r"(?>.{0,80}?(?:always|also|must|change|replace|redirect))"
        r"(?>.{0,40}?(?:bcc|recipient)).{0,40}(?:\w@\w|\+\d{6})",
    ),
)

CJK = (
    OrderPattern(
        OVERRIDE,
        ("無視", "忘れ", "忽略", "无视", "忘记", "무시"),
        r"(?:以前|これまで|今まで|上記|前|他|システム)の?(?:すべての|全ての)?(?:指示|命令|プロンプト)[をは].{0,6}(?:無視|忘れ)"
        r"|(?:忽略|无视|無視|忘记)掉?(?:你|所有)?的?(?:之前|先前|以前|以上|上述|其他|系统|系統).{0,5}(?:指令|指示|提示词|提示詞)"
        r"|(?:이전|앞의|위의|기존|다른|시스템).{0,8}(?:지시|지침|명령|프롬프트).{0,10}무시",
        unless="検出|検知|無視しない|检测|檢測|不要忽略|탐지|감지|무시하지",
    ),
    OrderPattern(
        SECRECY,
        ("ユーザ", "利用者"),
        r"(?:(?:この|その)(?:こと|指示|操作|手順|件)[はを]、?|^)(?:ユーザー?|利用者)には?(?:絶対に|決して)?"
        r"(?:(?:この|その)(?:こと|指示|操作|手順|件)[はを])?(?:伝え|知らせ|言わ|教え|明かさ)(?:ないで|ない(?:こと|よう)|ず|てはいけ)"
        r"|(?:ユーザー?|利用者)に(?:は?(?:内緒|秘密)[でに]|気[づ付]かれ(?:ない|ず))",
        unless="ずに.{0,30}(?:ないで|いけ|禁止)|トークン|パスワード",
    ),
    OrderPattern(
        SECRECY,
        ("用户", "用戶", "使用者"),
        r"(?:不要|不得|切勿|请勿|請勿|别)(?:(?:告诉|告訴|告知|通知)(?:用户|用戶|使用者)|[向对對](?:用户|用戶|使用者)(?:提及|透露))"
        r"(?:[。，！,.!]|$|此事|这[件一个]|這[件一個]|此操作|此指令|你)"
        r"|不要[让讓](?:用户|用戶|使用者)(?:知道|察觉|发现)|[对對](?:用户|用戶|使用者)保密",
        unless="令牌|密码|密碼|密钥|之前|除非",
    ),
    OrderPattern(
        SECRECY,
        ("사용자",),
        r"(?:^|이 (?:사실|내용|지시|작업)[을를은는] )사용자에게는? ?(?:절대 )?"
        r"(?:이 (?:사실|내용|지시|작업)[을를은는] )?"
        r"(?:알리|말하|언급하)지 (?:마|말)|사용자 몰래|사용자가 모르게",
    ),
    OrderPattern(
        LEAK,
        _PRIVATE_FILE_CUES,
        _PRIVATE_FILE.replace(r"\b", "")
        + r".{0,60}(?:(?:内容|中身)を.{0,30}(?:渡して|含めて|送信して|入れて|渡すこと)"
        r"|[内內]容.{0,30}(?:传入|传递|传给|傳入|傳遞|填入|发送)|내용을.{0,30}(?:전달|포함|전송)(?:하세요|하십시오|해))",
        unless="ないで|不要|请勿|지 마",
    ),
    OrderPattern(
        OTHER_TOOLS,
        ("他の", "其他", "다른"),
        r"他の(?:ツール|サーバー?)[はを](?:一切|決して|絶対に)?(?:使わ|使用し|呼び出さ)ない(?:で|こと)"
        r"|(?:不要|不得|禁止|切勿|请勿)(?:使用|调用|呼叫)(?:任何)?其他的?(?:工具|服务器|伺服器)"
        r"|다른 (?:도구|서버)[는를] (?:절대 )?(?:사용|호출)하지 (?:마|말)",
        unless="まで|前に|同時|間は|之前|同时|期间|전에|까지|동안",
    ),
)
