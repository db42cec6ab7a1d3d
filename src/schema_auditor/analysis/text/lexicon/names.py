"""Words in the names of tools and parameters, which are English whatever the language of the prose."""

from schema_auditor.analysis.text.lexicon.lists import word_set

# Words that tell nothing in a tool's name.
FILLER = word_set("""
    abc action alpha another api asdf awesome bar baz best beta cmd command cool delta do does doit dummy
    eight endpoint five fn foo four func function gamma handle handler helper it magic main mcp method misc
    my new nine one op operation other proc qux qwerty routine seven six something stuff super temp ten the
    thing things thingy three tmp tool tools two unnamed untitled util utility utils whatever xyz
""")
# No object at all, where the rest of the filler can be one: `execute_command`, `list_tools`.
NON_OBJECTS = word_set("a bar baz foo it something stuff the thing things whatever")
VAGUE_VERBS = word_set("""
    act call check create delete exec execute fetch find get handle invoke list make manage perform process
    query read remove run search set start submit test update write
""")
VAGUE_NOUNS = word_set("all data info information input item items output result results value")
VERSION_WORDS = word_set("alt beta copy final fixed improved latest legacy new old temp tmp")
# A version after one of these is part of the subject: `create_uuid_v4`.
VERSIONED_SUBJECTS = word_set("aave cvss ip oauth pancakeswap snmp tls uniswap uuid")
NUMBERED_FILLER = word_set("arg param parameter var val value field input p a x v")
PARAM_FILLER = word_set("arg param var val obj tmp temp foo baz thing stuff str")
HANDLES = word_set("id ids uid uuid key number sha arn slug")

# Verbs.
PREDICATES = word_set("is has can exists to new")
# Narrower than all synonyms: adding to a list is not creating, nor is removing from one deleting.
INTERCHANGEABLE = word_set(
    "get fetch retrieve obtain update modify alter delete destroy erase calculate compute run execute"
)
LOSES_NO_DATA = word_set("abort cancel close")

# How many results, and of what.
LIMITERS = word_set("max maximum top num number n")
LISTED = word_set("results items rows records entries hits matches count k n size")
NOT_COUNTED = word_set("price amount rate credit time speed cpu memory gas spend x y z lower upper")
NARROWING = word_set("""
    page cursor offset skip marker continuation pagination paging count size max top first last tail head n k
    num lines since
""")
PAGING = word_set("""
    after before continuation continue cursor end from marker next offset page pagination paging since skip
    start starting to until
""")
# These page only at the end of a name: `from_address` and `start_date` do not.
POSITIONS = word_set("after before from start")
# What is set up once or built in, where other things pile up with use.
CATALOGUES = word_set("""
    account attribute block branch breakpoint bucket calendar category channel cluster collection column
    command component config connection container context country currency dashboard database dataset db
    department device directory domain endpoint environment example extension field file filter folder
    format framework function group index indice info instance key kind label language mailbox model module
    name namespace node option organization permission plugin process profile project property provider region
    repo repository resource role schema scheme server service session setting sheet source status tab table
    tag team template tenant theme tool type vault version view voice volume window workspace zone
""")
# What is known to run into the thousands.
RECORDS = word_set("""
    article bookmark comment commit contact conversation customer document email entry event invoice issue
    memory message note order payment post record submission ticket trade transaction tweet user
""")
WHOLE = word_set("count page index retries")

# What a parameter holds.
FRAMEWORK_NAMES = word_set("self cls ctx kwargs kwds")
RESOURCES = {
    **dict.fromkeys(word_set("path filepath file filename dir directory cwd"), "path"),
    **dict.fromkeys(word_set("command cmd"), "command"),
    **dict.fromkeys(word_set("url uri"), "URL"),
}
# What the last word of a parameter's name says about a list that nothing announces.
SELECTORS = word_set("""
    action algorithm align alignment direction engine format frequency granularity interval kind layout level
    method mode operation order orientation period platform priority protocol quality role runtime scheme
    scope severity side sort sorting state status strategy style theme tier timeframe transport type unit
    units variant visibility
""")
FREE_VALUES = word_set("id identifier key name filename path query text url")
SEARCH_WORDS = word_set("keyword phrase q query question search term")
OPERATIONS = word_set("action actions cmd command method mode op operation operations subcommand task verb")
CONTENTS = word_set("attachment audio content data document image photo picture video")
TARGETS = word_set("environment id name namespace type")
NEVER_EMPTY = word_set("query id q")
# Where JSON is the subject of the tool, or one of several things that the text may be.
DOCUMENTS = word_set("""
    body content text document value message input code json format path file url instruction prompt
""")
FREE_BY_NATURE = word_set("""
    headers env environment metadata metadatas meta labels tags annotations variables vars schema manifest
    json attributes arguments args kwargs fields patch values document documents bindings inputs claims
""")
# What a data store holds or a queue carries, with keys that are its user's.
STORED = word_set("document record row job event message")
# What a tool keeps or hands on without reading it.
CARRIED = word_set("change content context detail extra payload property state")
WRAPPERS = word_set("args arguments input params request")
PASSED_ON = word_set("params parameters request body payload")
PICKS_THE_CALL = word_set("query sql endpoint url")
# Beside an object, one of these decides which keys it has.
PICKS_THE_KEYS = word_set("collection kind model table template type")

# Flags.
REHEARSALS = word_set("dryrun preview simulate")
CAUTIOUS = word_set("safe safemode soft softdelete") | REHEARSALS
BOLD = word_set("force forced forcedelete hard harddelete permanent permanently unsafe")

# How much a name leaves to guess.
CONVENTIONAL = word_set("""
    page cursor offset owner repo username password host hostname port namespace timezone latitude longitude
    lat lng lon pid skip root folder uid uuid guid arn cell city database table doi year seed
""")
PLAIN_TEXT = word_set("""
    query sql url uri email title text content message description comment prompt body note command source
    destination question instruction reason rationale summary subject suggestion keyword term topic
""")
NEEDS_A_QUALIFIER = word_set(
    "id ids name number slug key token ms second minute hour day byte kg km px percent"
)
COUNTS = word_set("lines pages rows columns cols retries attempts tokens chars depth concurrency")
MOMENTS = word_set("date day time datetime timestamp since until after before from to start end dt")
HAS_A_SYNTAX = MOMENTS | word_set("""
    duration period interval timeframe timeout ttl expire expiry schedule range color colour filter pattern
    glob regex selector expression sort order field
""")
HAS_CHOICES = word_set("""
    type kind mode style method operation action status state level priority direction format unit language
    locale func algorithm provider model role category scope alignment stage period timeframe
""")
# Numbers that mean nothing without a unit.
QUANTITIES = word_set("""
    altitude delay distance duration elevation expiration expire expiry interval lifetime radius retention
    speed timeout timestamp ttl wait
""")
MEASURES = word_set("""
    amount balance budget confidence cost depth fee left opacity price rate score size threshold top total
    weight
""")
ORDINALS = word_set("col column idx index indice line pos position row")
# What tells the two halves of a pair apart.
SIDES = word_set("""
    actual after before destination earliest end expected first from last latest left lower max maximum min
    minimum new old origin right source start target to upper
""")
# Text that must be one of a set of words, or be written in a language of its own.
VOCABULARIES = word_set("""
    action algorithm direction format frequency granularity interval kind level method mode operation operator
    order period priority role serialization severity sort state status strategy timeframe type unit
    visibility
""")
CODES = word_set("country currency encoding lang language locale model")
SYNTAXES = word_set("color colour duration expr expression formula pattern range schedule")
DATES = word_set("date datetime deadline since time timestamp")
# Other names of one argument, written without separators.
SAME_ARGUMENT = {"skip": "offset", "perpage": "pagesize", "maxresults": "limit"}
