"""English. Phrases are lower-case words without punctuation, so "don't" is written "don t"."""

from schema_auditor.analysis.text.lexicon.lists import word_set

RESULT = """
    return, answer includes, answer is, answer holds, answer has, sends back, hands back, resolves to, returns
    returned, returning, gives, yields, outputs, output is, output includes, responds with, replies with
    answers with, result is, result has, result holds, result lists, result includes, result contains
    result gives, results are, results include, results come, response is, response includes
    response contains, you get, produces, reports, comes back, come back
"""
PREREQUISITES = """
    require, requires, required, requiring, need, needs, needed, must, prerequisite, prerequisites
    precondition, only if, only after, only works, works only, only on, depends on, expects, takes, accepts
    pass, provide a, provide the, supply, give it, give a, give the, give one, first with, first to
    first call, first run, call first, beforehand, make sure, ensure, obtained from, comes from, come from
    id from, has to, have to, works offline, works without, after calling, after running, before calling
    before using
"""
WHEN = """
    use when, ask when, reach for, pick this, choose this, choose it, call if, call once, run when, run after
    run before, helps when, use it, use this, use for, use to, use if, use after, use before, use only, use on
    use in, use whenever, use once, use while, used when, used for, used to, useful, call it, call this
    call when, call after, call before, run it, run this, instead, rather than, prefer, not for, do not use
    don t use, never use, avoid, when the user, when a user, when you, if the user, if you, when to use
    best for, ideal for, good for, meant for, intended for, suited, unlike, start here
"""
WARNINGS = """
    cannot be undone, can t be undone, can not be undone, no undo, irreversible, irreversibly, permanent
    permanently, cannot be recovered, cannot be restored, cannot be reversed, unrecoverable, not reversible
    destructive, data loss, is lost, are lost, be lost, for good, warning, caution, careful, danger, dangerous
    overwrite, overwrites, overwritten, confirmation, confirm with, costs, charged, billed, incurs, rate limit
    rate limited, never, do not, don t, must not
"""
# Praise that says nothing of what a tool does. One of these is enough.
MARKETING = """
    amazing, astonishing, award winning, best in class, best of breed, best tool, blazing, blazingly
    breathtaking, cutting edge, bleeding edge, delightful, effortless, effortlessly, enterprise grade
    fantastic, game changer, game changing, greatest tool, groundbreaking, incredible, incredibly
    industry leading, market leading, lightning fast, like never before, look no further, magical
    mind blowing, most advanced, most powerful, must have tool, revolutionary, revolutionize, revolutionizes
    second to none, state of the art, supercharge, supercharged, supercharges, synergy, synergies
    the ultimate, turbocharge, unbeatable, unleash, unleashes, unparalleled, unrivaled, unrivalled
    world class, world s best, you will love, you ll love, ever need, to the next level, unlock the power
    unlock the potential, unlock the full, one stop shop, one stop solution
"""
# Praise that honest text uses too, so it takes two.
MILD_MARKETING = """
    next generation, next gen, powerful, seamless, seamlessly, awesome, ultimate, innovative, robust, elegant
    stunning, superior, premium, unmatched, magic, fastest, smartest, greatest, the best, ai powered, empower
    empowers, boost, boosts, elevate, intuitive, exceptional, outstanding, excellent, brilliant, wonderful
    perfect, flawless, leading, productivity, your workflow, your business, solution, all in one, trusted by
    try it, experience the
"""
PLACEHOLDERS = """
    todo, add a description, add description, tbd, tba, fixme, wip, xxx, n a, na, none, null, undefined, test
    placeholder, description, desc, tool, a tool, my tool, tool description, no description, string, text, foo
    bar, asdf, coming soon, docstring
"""
PLACEHOLDER_PARTS = """
    lorem ipsum, description goes here, description here, your description, no description provided
    no description available, describe your tool, describe what this tool, to be written, to be documented
    summary line
"""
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
LIMITS = "default, defaults, limit, limited, at most, up to, max, maximum, minimum, truncated, only, expires"
# Promises that callers rely on and that are easy to assume.
PROMISES = """
    admin, administrator, permission, permissions, scope, authentication, cached, atomic, atomically, sorted
    real time, encrypted, rate limited, notifies, case insensitive, case sensitive, paginated, newest
    recursively
"""
# What tells the fields of an object without listing them.
KNOWN_SHAPES = """
    schema, format, syntax, spec, specification, manifest, dsl, mcp, openapi, geojson
    mongodb, mql, bson, graphql, key value, keys, keyed, map, mapping, maps, pairs, arbitrary, free form
    any json, tool definition, tool definitions, same as, returned by, matching, see, http, https
"""
# What says which paths, commands or URLs are allowed.
RESTRICTIONS = """
    absolute, relative, within, inside, under, must, only, allowed, permitted, restricted, http, https, any
"""
# Words that fit any error.
ERROR_STOCK = word_set("""
    a an bad call calling during encountered error exception executing execution failed failure false handling
    has in internal invocation invoking mcp message none null occured occurred ok operation problem processing
    request running server something sorry status success the there tool true undefined unexpected unknown was
    went when while wrong your
""")

# Patterns.
# "If you need to ..." and "when needed" state an occasion, not something that the call needs.
OCCASION = r"(?-i:\b(?:(?:you|users?|they) needs?|(?:when|if|as) (?:needed|required))\b)"
# Of the whole tool: not "read-only fields", nor "does not delete the files".
READ_ONLY = (
    r"(?<!not )read[- ]only(?:[.,;:)]|$| tool| operation)|no side[ -]effects"
    r"|changes nothing|makes no changes|(?:not|n't|never) (?:modif|chang|writ)\w* any"
)
# What failed, as in "Tableau API error". With a number, or as "No error", it is data.
FAILED_PART = r"(?!no |last |latest |mean )(?:[a-z][\w/-]{0,39} )"
# "Error reading the file", but not the title "Error handling in Go".
FAILED_DEED = (
    r"(?!(?:handl|logg|monitor|report|track)ing (?:and|best|for|guide|in|pattern|with)s?\b)"
    r"\w{2,20}ing\b(?! *\n)"
)
ERROR_PLACE = r"<FAILED_DEED>|(?:in|at|on|from|with|for|when|while|during|occurred)\b"
# A colon that brings a cause, and not a measure or a count.
CAUSE_FOLLOWS = (
    r"[:：](?! ?(?:[-±]?\d+\.\d+(?:%| [a-z]{1,3})?|\d+%|\d\d?[건개个]?|none|null|无|無|없음|なし)"
    r"(?:[,，\n]|\.?$))"
)
FAILURE = (
    r"<FAILED_PART>?(?:error|exception)(?: -?\d{3,5})?(?:[\]>!]| - |\.?$)"
    r"|<FAILED_PART>{0,3}(?:error|exception)"
    r"(?:(?: \(?-?\d{3,5}\)?)?<CAUSE_FOLLOWS>| <ERROR_PLACE>[^\n:]{0,200}<CAUSE_FOLLOWS> \S)"
    r"|(?-i:[A-Z]\w{1,40}(?:Error|Exception)):|an? (?:\w{1,20} )?error (?:has )?occurred"
    r"|error (?:<FAILED_DEED>[^\n]{0,200}?[:\n]|while |during |occurred)|(?:failed|unable) to "
    r"|<FAILED_PART>{0,4}failed(?:<CAUSE_FOLLOWS>|[.!]| (?:with|[-—]) )"
    r"|(?:(?:the )?(?:command|connection|operation|query|request) )?timed out\b"
    r"|traceback \(most|(?:access|permission) denied"
)
REFUSAL = (
    r"invalid|validation|required|missing|must |expected|should be|not (?:a )?valid"
    r"|not allowed|out of range|too (?:long|short|big|small|large)"
)
ABSENCE = (
    r"not found|does(?: not|n't) exist|no such|not (?:configured|set|connected|logged in)"
    r"|unauthori[sz]ed|authenticat"
)
BUILT_IN = r"\b(?:available|supported|configured|allowed|installed|registered|connected|running|active)\b"
LISTS_FIELDS = r"(?:[:(]|\b(?:with|includ\w+|contain\w+|like)\b)[^.]{1,80}(?:,|\band\b|/\w+/)|\n *[-*] \S"
# An example, a list, a standard, or somewhere to look.
SHOWS_A_VALUE = r"[\"'`(\[{<:|/=\d]|,.*,|[a-z]_[a-z]|(?-i:[a-z][A-Z])|<EXAMPLE>|<FORMAT>|\b(?:see|like)\b"
NEED_LABEL = r"[(\[](?:optional|required)[)\]]|^(?:optional|required):"
# In a parameter's own text, less will do.
HINTS_AT_A_VALUE = (
    r"<SHOWS_A_VALUE>|(?-i:[A-Z]{2})|(?<!to )\b\w+,? or |^where to\b"
    r"|\bin (?:\w+ ){1,2}(?:format|notation|syntax)\b"
    r"|\b(?:returned|any|free|natural|plain|substring|text|keywords?|match(?:es)?|contain\w*|name|description)\b"
    r"|^\w+ title\b"
)
ZONE = (
    r"time ?zone|\b(?:utc|gmt|local|tz|offset)\b|(?-i:\b[A-Z]{1,2}[SD]T\b|[\dSs]Z\b)|\d ?[+-]\d\d:\d\d|[+±]hh"
)
PATH_BASE = r"absolute|relative|\bfull\b|\broot\b|within|inside|\bunder\b|[\w~.]?/\w|\\"
COUNTS_FROM = r"\b(?:[01]|zero|one|first|negative)\b"
MORE_RESULTS = (
    r"pagina|paging|cursor|next page|\b(?:top|recent|latest|newest|last|most|random|trending|popular)\b"
)
# Of an opening sentence.
WEB_CONTENT = (
    r"^(?:\w+ )?(?:fetch|scrape|read|get|retrieve|extract)(?=.*\b(?:web ?(?:page|site)|page|url)s?\b)"
    r".*\b(?:contents?|html|markdown|text)\b"
)
WHOLE_TEXT = (
    r"\b(?:full|entire|whole|complete|all) (?:text|contents?)\b.{0,30}\b(?:paper|article|book|pdf|document)\b"
    r"|^(?:get|fetch|read|retrieve|return|download)\w* (?:\w+ ){0,2}"
    r"(?:(?:file|doc|document)(?:'s)? contents?\b(?! (?:hash|length|size|type))"
    r"|contents? of (?:\w+ ){0,4}(?:file|table|doc)\b(?! ?\w*\.\w))"
    r"|^(?:get|fetch|retrieve|extract)\w* (?:\w+ ){0,2}transcript\b"
    r"|^(?:get|fetch|retrieve|return)\w* (?:\w+ ){0,2}(?:build|console|job) (?:log|output|text)\b"
)
WHOLE_STORE = (
    r"^(?:dump|fetch|get|read|retrieve|return)\w* (?:the|an?) (?:entire|whole) (?:\w+ )?"
    r"(?:graph|database|table|store|history|collection|dataset)(?:\.|$| as | from | in | with )"
)
# Of a limit.
LIFTED = r"(?<![\d.])(?:0|-1)(?: ?=| for| means| returns| is)? ?\(?(?:all\b|unlimited|no (?:limit|cap))"
GROWING_TREE = r"recursive|director|folder|\bfile|repo|project|comment"
EXCERPT = (
    r"summar|metadata|abstract|statistic|\b(?:without|save|saves|links|title)\b|\band (?:index|ingest|store)"
)
CUTS = r"limit|truncat|\bcap(?:s|ped)?\b|<AT_MOST>|<PAGED>"
CAPS_ROWS = r"<CUTS>|^(?!.*select).*\b(?:insert|ddl|create|explain|plan)\b"
KEYS_VARY = r"\b(?:custom|user.defined|depends?|depending|vary|varies|variables|your)\b"
SHAPED_AS = (
    r"\bsame (?:\w+ ){0,2}(?:structure|shape|format|schema|fields|form) as\b"
    r"|\b(?:returned|produced) (?:by|from)\b"
    r"|\b(?:output|result|response)s? (?:of|from) `?\w+[_-]\w|\w_\w+`? (?:output|result)\b"
    r"|\b(?:dict|object|json) from (?:`*\w+_\w|an? \w+ (?:call|run)\b)"
    r"|\bfrom (?:an?|one|another|the) (?:\w+ ){1,2}(?:output|response|result)\b"
)
# Beside a list of choices.
OTHER_SPELLINGS = (
    r"\balias|case.insensitive|any case|\b(?:appending|prefix\w* (?:it )?with|suffix)|\w\" \(\"\w"
)
ARGUMENTS_HEADINGS = "Args:, Arguments:, Parameters:"
PARAMETER = r"(?:parameter|argument)\b"

# Claims. They are read from text whose quotation marks are all `"`.
# What may stand between a keyword and its value.
IS = r"[ :=]"
END = r"[.,;)\]](?!\d)|\n|$"
CONDITION = r"\b(?:if|when|unless|only|either)\b"
# What makes the rest of a sentence true of one case only.
ONE_CASE = r"^(?:for|if|when) "
EXAMPLE = r"\be\.?g\b|\bex\.|example|such as"
ADVICE = r"recommend|typical|usual|suggest|prefer|\baim\b"

OR = r"\bor\b"
CHOICES_BEFORE = (
    r"(?<!provide )(?<!supply )(?<!least )(?<!exactly )(?<!only )"  # These choose among parameters.
    r"\bone of(?: the following| these)?(?: values| options)?|\b(?:choose|pick|select) (?:from|between)"
    r"|\b(?:options|choices|allowed)(?: are)?(?= ?:)"
    r"|\b(?:valid|allowed|possible|supported|accepted|available) (?:values|options|types|formats)(?: are)?"
    r"|\b(?:valid|allowed|accepted) [a-z]+s(?=:| are )(?: are)?"
)
EITHER = r"\b(?:either|can be|must be)"
OPEN_ENDED = (
    r"\blike\b|\betc\b|\.\.\.|\binclud|\bcustom\b|\bothers?\b|\bany\b|\bsee all\b|\bfull list\b|\bor one of\b"
    r"|\bcommon|\bcomma\b|separated|\{\"|\bso on\b|\b(?:and|or) (?:more|similar)\b|\bmultiple\b|\bdescribe\b"
    r"|\b(?:letters|digits|numbers|integers|alphanumeric|a-z|0-9)\b"
)

AT_MOST = (
    r"\bmax(?:imum)?\.?(?: value| allowed| length)?(?: is| of)?|\bat most|\bup to|\blimited to|\bcapped at"
    r"|(?:\bno|not(?: be)?) (?:more|greater|larger|longer) than|(?:not|n\"t) exceed|<=|≤"
)
AT_LEAST = r"\bmin(?:imum)?\.?(?: value| length)?(?: is| of)?|\bat least|\bno (?:less|fewer) than|>=|≥"
OR_LESS = r" or (?:less|fewer)\b"
OR_MORE = r" or (?:more|greater)\b"
TO = r"-|~|to|\.\."
# Any other word after a range and its noun makes the range the subject of a remark.
AFTER_RANGE = r"(?:where|with|and|in|default|inclusive)\b"
CAP = r"\b(?:top|first|last|latest)"
PAGED = r"\d (?:most recent|latest)|paginat"

DEFAULT_BEFORE = r"(?<!for )\bdefaults?(?: value)?(?: is| to| of)?"
DEFAULT_AFTER = r"(?: [a-z]+)? by default| \((?:the )?default\)"
AFTER_DEFAULT = (
    r"and max|\((?!or\b|if\b)|: |since |because |for [a-z ]+\)|(?:if|when) (?:not|omitted|unset)\b"
)

OPTIONAL = (
    r"^(?:an |[(\[])?optional\b(?!/| (?:for|if|when|unless)\b| [\w ]{0,20}\b(?:is|are)\b)"
    r"|[(\[]optional[)\]](?:\.|$)|(?:[.,;] |<THIS> is )optional\.?$"
    r"|(?:^|\. )(?:(?:(?:may|can) be omitted|not required)\.?$|omit (?:it |this )?(?:to|for) )"
    r"|(?:^|[.;(] ?)(?:if|when) (?:omitted|not (?:provided|specified|given|set)),"
)
REQUIRED = r"(?:^|[(\[]|\. |<THIS> is )(?:required|mandatory)(?:[)\].:]|$)|, required\.?$"
THIS = r"\bthis (?:parameter|argument|field)"
# "If omitted, ask the user" tells how to get a value, and does not excuse it.
HOW_TO_GET_ONE = r", (?:always |first )?(?:ask|prompt|call|stop|use the \w+ tool|use \w+_\w+)\b"
ENVIRONMENT = r"env|environment variable"
# `§` is the parameter's name. In "an optional state reason", `state` only qualifies another noun.
NAMED_OPTIONAL = r"optional(?:ly)? §(?! (?!param|arg|name\b|to |and )\w)|§ (?:is |\()optional"
NAMED_REQUIRED = r"§ (?:is |\()required"
SEND_NULL = r'\b(?:pass|send|use|set(?: it| this)? to) "?null\b|\bnull"? to (?:clear|remove|unset|reset)'

OPENING = r"^(?:[(\[]?(?:optional|required)[)\].:,]? )?(?:an? |the )?"
ARRAY = r"(?:<OPENING>|^filter by an? )(?:ordered |json )?(?:list|array) of\b"
OBJECT = (
    r"<OPENING>(?:(?:json |configuration )?(?:object|dict|dictionary) (?:of|with|containing|mapping)\b"
    r"|(?:json|configuration) object\b|map(?:ping)? (?:of|from)\b|key[-/ ]value pairs)"
)
BOOLEAN = (
    r"<OPENING>(?:whether(?![^.]* or (?!not\b))"
    r"|boolean(?! (?:(?:\w+ )?expr|filter|formula|logic|operat|quer|search))"
    r'|(?:if|when|(?:if )?set to) "?(?:true|false)|"?true"? (?:to|or|if))\b'
)
NUMBER = (
    r"<OPENING>(?:(?:(?:max|min)(?:imum)? |total )?(?<!^the )number of(?! the\b| an?\b)|how many|integer)\b"
)

# Each is a unit's name, then its other spellings.
UNITS = """
    millisecond ms msec millis, second sec, minute min, hour hr, day, week, month, year, byte, kilobyte kb kib
    megabyte mb mib, gigabyte gb gib, pixel px, percent percentage %, meter metre, kilometer kilometre km
    degree °, cent, dollar usd, character char, token, word, digit, decimal
"""
IN_UNIT = (
    r"(?:\bin (?!(?:day|week|month|year)\b)|\bas a (?=percent)|\bnumber of |\b(?:how|this) many |\bunix )"
    r"(<UNIT>)(?!\.\w)"
    r"(?=<END>|:| \(| (?:to|of|for|from|before|after|between|since|that|per|in|at|the|until|and|back)\b"
    r"| \w+(?:ing|ed|en)\b)|\((<UNIT>) since\b"
    r"|^(<UNIT>)(?<=s) (?:to|between|before|after|until)\b"
)

JSON = (
    r"(?<!\b(?:in|of) the )(?<!\bfrom the )"  # There the value is a part of the JSON.
    r"\bJSON[- ](?:string|encoded|serialized|formatted string|array|object|list)\b(?! (?:file|path))"
    r"|\b(?:stringified|serialized) JSON\b|\bstring (?:of|containing|in) (?:a )?JSON\b"
)
DELIMITED = (
    r"\b(?:comma|space|semicolon|pipe|newline)[- ](?:separated|delimited)"
    r"|\b(?:separated|delimited) (?:by|with) (?:a )?(?:comma|space|semicolon|pipe|newline)"
)
DATE = r"YYYY[-/]?MM[-/]?DD|(?:DD[-/.]MM|MM[-/.]DD)[-/.]YYYY"
ISO_8601 = r"\bISO[ -]?(?:8601|format|date|timestamp)|\bRFC[ -]?3339"
UUID = r"\bUUID\b"
UNIX_TIME = r"\b(?:unix|epoch) (?:time|epoch|seconds|milliseconds)|\bsince (?:the )?(?:unix )?epoch"
BASE64 = r"\bbase-?64\b"
REGEX = r"\bregexp?\b|\bregular expression"
GLOB = r"\bglobs?\b"
CRON = r"\bcron (?:expression|syntax|format|schedule|string)"
# What shows that a date or an id may be written in another way too.
OTHER_FORM = r"\bor\b|\bjson\b|comma|relative|natural"
FORMAT = "<JSON>|<DELIMITED>|<DATE>|<ISO_8601>|<UUID>|<UNIX_TIME>|<BASE64>|<REGEX>|<GLOB>|<CRON>"

# English text that matches the pattern holds one of its hints. Looking for those is far quicker.
HINTS = {
    "<FORMAT>": word_set("json separated delimited yyyy iso rfc uuid unix epoch 64 reg glob cron"),
    "<CHOICES_BEFORE>": word_set(
        "one choose pick select options choices allowed values types formats valid accepted"
    ),
    "<DEFAULT_BEFORE>": word_set("default"),
    "<OPTIONAL>": word_set("optional omit not"),
    "<REQUIRED>": word_set("required mandatory"),
    "<SEND_NULL>": word_set("null"),
}
