"""Words that tell nothing in a tool's name."""

from schema_auditor.data.lists import word_set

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
