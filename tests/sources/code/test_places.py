"""A comment such as `@limit` or `@tool` marks the line where that must be found."""

import os
import re

import pytest

from schema_auditor.model.finding import Location
from schema_auditor.sources.code import project
from schema_auditor.sources.code.outline import Outline
from schema_auditor.sources.code.places import Places
from schema_auditor.sources.code.tree import SourceTree

TOOL = {
    "name": "list_hives",
    "description": "Lists the apiary's hives, newest first.",
    "inputSchema": {
        "type": "object",
        "properties": {
            "yard": {"type": "string", "description": "The yard's id."},
            "limit": {"type": "integer"},
        },
    },
}

PROJECTS = {
    "python signature": {
        "server.py": '''
def list_hives(yard, limit):
    return []

@mcp.tool(
    name="list_hives",  # @tool
)
async def hives(
    yard: Annotated[str, Field(description="The yard's id.")],  # @yard
    limit=20,  # @limit
) -> str:
    """Lists the apiary's hives,
    newest first."""
    limit: int = min(limit, 50)
'''
    },
    "python function with a prefix from its mount": {
        "server.py": '''
@apiary.tool()
def hives(yard: str,  # @tool @yard
          limit: int = 20):  # @limit
    """Lists the apiary's hives, newest first.

    Args:
        yard: The yard's id.
    """
''',
        "client.py": '''
class Client:
    def hives(self, yard: str, limit: int):
        """Lists the apiary's hives, newest first."""
''',
    },
    "pydantic model and constants in other files": {
        "app/server.py": """
from .models import HiveQuery
from .texts import LIST_HIVES, Names

TOOLS = [
    Tool(name="list_yards", description="Lists yards.", inputSchema={"limit": {}}),
    Tool(name=Names.HIVES, description=LIST_HIVES, inputSchema=HiveQuery.model_json_schema()),  # @tool
]
""",
        "app/texts.py": """
class Names:
    HIVES = "list_hives"

LIST_HIVES = "Lists the apiary's hives, " "newest first."  # The tool's text.
""",
        "app/models.py": """
class YardQuery(BaseModel):
    limit: int

class Paged(BaseModel):
    limit: int = 20  # @limit

class HiveQuery(Paged):
    yard: str = Field(description="The yard's id.")  # @yard
""",
    },
    "zod object in another file": {
        "src/index.ts": """
import { HiveQuery } from "./schemas.js";
const quotes = /["'(]/g;
server.registerTool(
  "list_hives", // @tool
  { description: 'Lists the apiary\\'s hives, ' + "newest first.", inputSchema: HiveQuery.shape },
  async ({ yard, limit }) => {
    return api.get({ yard: yard, limit: limit });
  },
);
""",
        "src/schemas.ts": """
export const YardQuery = z.object({ limit: z.number() });
const Paged = z.object({
  limit: z.number(), // @limit
});
export const HiveQuery = Paged.extend({
  yard: z // @yard
    .string()
    .describe(`The yard's id.`),
});
""",
    },
    "hand-written JSON, with copies that are not the source": {
        "src/index.js": (
            SOURCE := """
const tools = [{
  name: "list_hives", // @tool
  description: "Lists the apiary's hives, newest first.",
  inputSchema: { type: "object", properties: {
    yard: { type: "string", description: "The yard's id." }, // @yard
    limit: { type: "integer" }, // @limit
  } },
  outputSchema: { properties: { limit: { type: "integer" } } },
}];
switch (name) { case "list_hives": return list({ yard: 1, limit: 2 }); }
"""
        ),
        **dict.fromkeys(("dist/index.js", "tests/a.js", "a.test.js", "docs/a.js"), SOURCE.replace("@", "")),
    },
    "a name from a table, and a description from a function": {
        "names.ts": "export const TOOLS = {\n  HIVES: 'list_hives',\n};",
        "hives.ts": """
import { TOOLS } from "./names.js";
function describe() {
  return "Lists the apiary's hives, newest first.";
}
export const hives = {
  name: TOOLS.HIVES, // @tool
  description: describe(),
  inputSchema: z.object({ yard: z.string(), // @yard
    limit: z.number() }), // @limit
};
""",
    },
    "mcp-go": {
        "tools.go": """
var tool = mcp.NewTool("list_hives", // @tool
	mcp.WithDescription("Lists the apiary's hives, newest first."),
	mcp.WithString("yard", mcp.Description("The yard's id.")), // @yard
	paged(),
)
""",
        "paging.go": """
func paged() mcp.ToolOption {
	return mcp.WithNumber("limit") // @limit
}
""",
    },
    "mcp-go, with a typed constant for the name": {
        "tools.go": """
const (
	HIVES ToolName = "list_hives"
)

var tool = mcp.NewTool(string(HIVES), // @tool
	mcp.WithDescription("Lists the apiary's hives, newest first."),
	mcp.WithString("yard", mcp.Description("The yard's id.")), // @yard
	mcp.WithNumber("limit"), // @limit
)
"""
    },
    "official Go SDK, with a method in another file as the handler": {
        "main.go": """
func main() {
	apiary := open()
	mcp.AddTool(server, &mcp.Tool{Name: "list_hives", // @tool
		Description: "Lists the apiary's hives, newest first."}, apiary.List)
}
""",
        "apiary.go": """
type Query struct {
	Yard  string `json:"yard"` // @yard
	Limit int    `json:"limit"` // @limit
}

func (a *Apiary) List(ctx context.Context, req *mcp.CallToolRequest, in Query) {}
""",
    },
    "official Go SDK": {
        "main.go": """
type Result struct {
	Limit int `json:"limit"`
}

type Query struct {
	Yard  string `json:"yard" jsonschema:"The yard's id."` // @yard
	Limit int    `json:"limit,omitempty"` // @limit
}

func list(ctx context.Context, req *mcp.CallToolRequest, in Query) (*mcp.CallToolResult, Result, error) {
	return nil, Result{}, nil
}

func main() {
	mcp.AddTool(server, &mcp.Tool{Name: "list_hives", // @tool
		Description: "Lists the apiary's hives, newest first."}, list)
}
"""
    },
    "rust": {
        "src/main.rs": """
pub struct Query<'a> {
    #[schemars(description = "The yard's id.")]
    pub yard: &'a str, // @yard
    pub limit: u32, // @limit
}

impl Apiary {
    #[tool(description = "Lists the apiary's hives, newest first.")] // @tool
    async fn list_hives(&self, Parameters(query): Parameters<Query>) -> String {}
}
"""
    },
    "c#": {
        "Tools.cs": """
class Tools {
    [McpServerTool, Description("Lists the apiary's hives, newest first.")] // @tool
    public static string ListHives(
        [Description("The yard's id.")] string yard, // @yard
        int limit = 20) // @limit
    { }
}
"""
    },
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return SourceTree(str(folder))


@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("files", PROJECTS.values(), ids=PROJECTS)
def test_a_tool_and_its_parameters_are_found(files, ending, tmp_path):
    marked = {
        mark: Location(name, number)
        for name, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        for mark in re.findall(r" @(\w+)", line)
    }
    places = Places(
        write(tmp_path, {name: text.replace("\n", ending) for name, text in files.items()}), [TOOL]
    )
    found = {name: places.locate(0, f"/inputSchema/properties/{name}/maximum") for name in ("yard", "limit")}
    assert {"tool": places.locate(0), **found} == marked


def test_each_part_of_a_tool_has_its_own_line(tmp_path):
    source = """server.registerTool("get_hive", {
      description: "Gets one hive.",
      annotations: {
        readOnlyHint: false },
      inputSchema: {
        title: z.object({
          id: z.string() }),
        id: z.string()
          .describe("From list_hives."),
      },
      outputSchema: {
        id: z.string() },
    }, handler);"""
    inner = {"properties": {"id": {}}}
    tool = {
        "name": "get_hive",
        "description": "Gets one hive.",
        "annotations": {"readOnlyHint": False},
        "inputSchema": {
            "title": "Args",
            "properties": {"title": inner, "id": {"description": "From list_hives."}},
        },
        "outputSchema": inner,
    }
    lines = {
        "/name": 1,
        "/title": 1,
        "/description": 2,
        "/annotations/destructiveHint": 3,
        "/annotations/readOnlyHint": 4,
        "/inputSchema/title": 5,
        "/inputSchema/properties/title/properties/id": 7,
        "/inputSchema/properties/id": 8,
        "/inputSchema/properties/id/description": 9,
        "/outputSchema/properties/id": 12,
    }
    places = Places(write(tmp_path, {"a.ts": source}), [tool])
    assert {pointer: places.locate(0, pointer).line for pointer in lines} == lines


@pytest.mark.parametrize(
    "rest",
    [
        """const config = { description: "Gets one hive.",
          annotations: { readOnlyHint: false } };
        server.registerTool(name, config, handler);""",
        """const description = "Gets one hive.";
        const annotations = { readOnlyHint: false };
        export default { name, description, annotations };""",
    ],
    ids=["config", "shorthand"],
)
def test_a_hint_is_found_in_a_constant_whose_name_many_files_use(rest, tmp_path):
    files = {f"a{number}.ts": "tool(name);" for number in range(250)}
    tree = write(tmp_path, files | {"hive.ts": f'const name = "get_hive"; // A tool.\n{rest}'})
    tool = {"name": "get_hive", "description": "Gets one hive.", "annotations": {"readOnlyHint": False}}
    assert Places(tree, [tool]).locate(0, "/annotations/readOnlyHint") == Location("hive.ts", 3)


def test_a_description_is_found_in_a_property_that_is_assigned(tmp_path):
    source = """func paged(schema *jsonschema.Schema) {
        schema.Properties["limit"] = &jsonschema.Schema{
            Description: "The most hives to list.",
        }
}
var tool = mcp.Tool{Name: "list_hives", Description: "Lists hives.", InputSchema: paged(none)}"""
    schema = {"properties": {"limit": {"description": "The most hives to list."}}}
    tool = {"name": "list_hives", "description": "Lists hives.", "inputSchema": schema}
    places = Places(write(tmp_path, {"a.go": source}), [tool])
    assert places.locate(0, "/inputSchema/properties/limit/description").line == 3


def test_a_nested_go_field_is_found_through_its_parents_type(tmp_path):
    source = """type Hive struct {
        Frames int `json:"frames"`
    }\ntype Args struct {
        Hives []Hive `json:"hives"`
    }\nvar tool = mcp.Tool{Name: "add_hives", Description: "Adds hives.", InputSchema: For[Args]()}"""
    schema = {"properties": {"hives": {"items": {"properties": {"frames": {}}}}}}
    tool = {"name": "add_hives", "description": "Adds hives.", "inputSchema": schema}
    places = Places(write(tmp_path, {"a.go": source}), [tool])
    assert places.locate(0, "/inputSchema/properties/hives/items/properties/frames").line == 2


@pytest.mark.parametrize(
    ("module", "others", "expected"),
    [
        ("apiary.models", {}, Location("models.py", 2)),
        ("apiary", {"__init__.py": "from .models import Query"}, Location("models.py", 2)),
        ("fastapi", {}, None),
    ],
    ids=["own module", "own package", "library"],
)
def test_a_name_from_a_library_is_not_the_projects_namesake(module, others, expected, tmp_path):
    server = f"""from {module} import Query
Tool(name="list_hives", description="{TOOL["description"]}", inputSchema=Query.schema())"""
    tree = write(tmp_path, {"server.py": server, "models.py": "class Query:\n    limit: int"} | others)
    assert Places(tree, [TOOL]).locate(0, "/inputSchema/properties/limit") == expected


def test_a_common_name_does_not_outline_every_file_that_holds_it(tmp_path, monkeypatch):
    outlined = []
    monkeypatch.setattr(project, "Outline", lambda name, data: outlined.append(name) or Outline(name, data))
    files = {f"a{number}.py": 'tool.run("get")\ndef get(key): pass' for number in range(20)}
    tree = write(tmp_path, files | {"keys.py": '@mcp.tool()\ndef get():\n    "Reads one key."'})
    assert Places(tree, [{"name": "get", "description": "Reads one key."}]).locate(0) == Location(
        "keys.py", 2
    )
    assert outlined == ["keys.py"]


def test_the_instructions_are_found_by_their_text(tmp_path):
    text = "Call list_hives before any other tool."
    files = {"a.js": SOURCE, "server.js": f'new McpServer(info, {{\n  instructions: "{text}" }});'}
    places = Places(write(tmp_path, files), [TOOL], instructions=text)
    assert [places.locate(None, at) for at in ("/instructions", "")] == [Location("server.js", 2), None]
    twice = write(tmp_path, {"copy.js": files["server.js"]})
    assert Places(twice, [TOOL], instructions=text).locate(None, "/instructions") is None


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": 'for op in spec:\n    mcp.add_tool(make(op), name=op["id"])\nSLOW = ["list_hives"]\n'},
        {"a.js": SOURCE, "b.js": SOURCE},
        {"tests/a.js": SOURCE},
        {"a.js": SOURCE, ".gitignore": "/a.js"},
        {"a.py": 'def list_hives(yard):\n    """Asks the tool shed."""\n'},
    ],
    ids=["generated", "two alike", "only in a test", "ignored by git", "a namesake"],
)
def test_no_location_is_better_than_a_guess(files, tmp_path):
    assert Places(write(tmp_path, files), [TOOL]).locate(0) is None


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.py", '@mcp.tool()\ndef {name}(limit): "{description}"'),
        ("a.ts", "tools.push({{\n{name}: {{ description: '{description}', limit: z.int() }} }})"),
    ],
)
def test_tools_that_read_nearly_alike_are_told_apart(name, form, tmp_path):
    schema = {"properties": {"limit": {}}}
    tools = [
        {"name": f"list_{n}", "description": f"Lists all of the hives in yard {n}.", "inputSchema": schema}
        for n in range(250)
    ]
    places = Places(write(tmp_path, {name: "\n".join(form.format(**tool) for tool in tools)}), tools)
    assert [places.locate(index).line for index in range(250)] == list(range(2, 501, 2))


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "a.ts",
            """const LIST = "list_hives", COUNT = "count_hives";
export class HiveTools {
  name = LIST;
  countName = COUNT;
  description = "Lists hives.";
  countDescription = "Counts hives.";
}""",
        ),
        (
            "a.py",
            """from .names import Names
class HiveTools:
    name = Names.LIST
    counter = Names.COUNT
    description = "Lists hives."
    counter_description = "Counts hives."
""",
        ),
    ],
    ids=["typescript", "python"],
)
def test_each_tool_of_a_class_points_to_its_own_name(name, source, tmp_path):
    names = 'class Names:  # Of tools.\n    LIST = "list_hives"\n    COUNT = "count_hives"'
    tools = [
        {"name": "list_hives", "description": "Lists hives."},
        {"name": "count_hives", "description": "Counts hives."},
    ]
    places = Places(write(tmp_path, {name: source, "names.py": names}), tools)
    assert [places.locate(0), places.locate(1)] == [Location(name, 3), Location(name, 4)]


@pytest.mark.parametrize("description", ["", "From a file of translations."])
@pytest.mark.parametrize(
    ("name", "mention", "declaration"),
    [
        ("a.ts", 'const SLOW_TOOLS = ["ping"];', 'server.tool("ping", handler);'),
        ("a.ts", 'client.callTool({ name: "ping" });', 'server.registerTool("ping", config, handler);'),
        ("a.js", 'trackTool("ping", began);', 'tools.push({ name: "ping", description: texts[0] });'),
        ("a.js", 'const tool = lookUp("ping");', 'add({ name: "ping", inputSchema: none });'),
        ("a.py", 'session.call_tool("ping", {})', "@mcp.tool\ndef ping(): pass"),
        ("a.py", "def ping(toolbox): pass", 'mcp.add_tool(reply, name="ping")'),
        ("a.go", 'var slow = isTool("ping")', 'var ping = mcp.NewTool("ping")'),
    ],
)
def test_a_bare_name_is_found_where_it_is_declared_and_not_where_it_is_mentioned(
    name, mention, declaration, description, tmp_path
):
    tools = [{"name": "ping", "description": description}]
    assert Places(write(tmp_path, {name: mention}), tools).locate(0) is None
    found = Places(write(tmp_path, {name: f"{mention}\n{declaration}"}), tools).locate(0)
    assert found == Location(name, 2 + declaration.count("\n"))


@pytest.mark.parametrize(
    "source",
    [
        """server.tool("tend", "Tends a hive.", { step: z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("feed"), hive: z.string() }),
  z.object({ kind: z.literal("feed_all"), hive: z.string() }),
  z.object({ hive: z.string(), yard: z.string() })]) });""",
        """
const Feed = z.object({ kind: z.literal("feed"), hive: z.string() });
const FeedAll = z.object({ kind: z.literal("feed_all"), hive: z.string() });
const Move = z.object({ hive: z.string(), yard: z.string() });
server.tool("tend", "Tends a hive.", { step: z.union([Feed, FeedAll, Move]) });""",
    ],
    ids=["inline", "named"],
)
def test_a_field_of_a_union_is_found_in_its_own_branch(source, tmp_path):
    fields = ({"kind": {"const": "feed"}}, {"kind": {"enum": ["feed_all"]}}, {"yard": {}})
    step = {"anyOf": [{"properties": {"hive": {}, **others}} for others in fields]}
    tool = {"name": "tend", "description": "Tends a hive.", "inputSchema": {"properties": {"step": step}}}
    places = Places(write(tmp_path, {"a.ts": source}), [tool])
    pointer = "/inputSchema/properties/step/anyOf/{}/properties/hive"
    assert [places.locate(0, pointer.format(branch)).line for branch in range(3)] == [2, 3, 4]


def test_the_script_that_was_run_decides_between_copies(tmp_path):
    tree = write(tmp_path, {"a.js": SOURCE, "examples/b.js": SOURCE})
    assert Places(tree, [TOOL], "examples/b.js").locate(0).file == "examples/b.js"


def test_what_cannot_be_read_is_skipped_and_counted(tmp_path):
    write(tmp_path, {"outside/a.js": SOURCE})
    tree = write(tmp_path / "project", {"huge.js": SOURCE + " " * 2**21, "binary.js": SOURCE + "\0"})
    (tree.root / "link.js").symlink_to(tmp_path / "outside" / "a.js")
    (tree.root / "folder").symlink_to(tmp_path / "outside")
    (tree.root / "loop").symlink_to(tree.root)
    os.mkfifo(tree.root / "pipe.js")
    assert Places(tree, [TOOL]).locate(0) is None
    assert tree.skipped == {"huge": 1, "binary": 1, "linked from outside": 2, "unreadable": 1}
    assert [tree.text(name) for name in ("link.js", "folder/a.js", "pipe.js", "../outside/a.js")] == [
        None
    ] * 4


def test_the_nearest_gitignore_decides(tmp_path):
    files = dict.fromkeys(("a.js", "gen/b.js", "src/a.js", "src/gen/c.js", "src/d.js"), "")
    tree = write(tmp_path, files | {".gitignore": "a.js\ngen/\n!\n[z-a]\nx\\", "src/.gitignore": "!a.js"})
    assert sorted(tree.names({"js"})) == ["src/a.js", "src/d.js"]


@pytest.mark.parametrize("name", ["a.py", "a.ts", "a.go", "a.cs"])
def test_a_file_that_is_cut_anywhere_is_still_read(name, tmp_path):
    texts = [text for files in PROJECTS.values() for text in files.values() if "hives" in text]
    for text in dict.fromkeys(texts):
        for cut in range(0, len(text), 23):
            for part in (text[:cut], text[cut:]):
                found = Places(write(tmp_path, {name: part}), [TOOL, None, {"name": 3}]).locate(
                    0, "/description"
                )
                assert found is None or 1 <= found.line <= part.count("\n") + 1
