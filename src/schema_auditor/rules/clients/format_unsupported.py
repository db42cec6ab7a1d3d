from schema_auditor.rules.clients._declare import *


@client_rule(
    Fault.FORMAT,
    id="format-unsupported",
    on=Node,
    keywords=("format",),
    bad=[Case(tool({"logo": param(format="uri")}), at="/inputSchema/properties/logo/format")],
    good=[Case(tool({"due": param(format="date-time")}))],
    pydantic="""class Args(BaseModel):  # Not AnyUrl; check the address in the handler.
    logo: str = Field(description="The logo's HTTPS address.")""",
    zod="""const Args = z.object({
  logo: z.string().refine(URL.canParse).describe("The logo's HTTPS address."),
});""",
)
def check(node: Node, context: Context) -> Iterator[Issue]:
    """A client does not support this `format`.

    Why: Strict modes take only a few formats, and the lists differ: OpenAI's lacks `uri`.

    Fix: Name the format in the description instead, and keep checking it in the handler.
    """
    name = as_text(node.schema["format"])
    if name and (facts := hurt_by(Fault.FORMAT, name)):
        yield Issue(node.at("format"), f"{quote(node.label)} has the format {quote(name)}.", clients=facts)
