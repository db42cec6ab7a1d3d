"""Tells a parameter that takes a secret from one that only sounds so, such as `page_token`."""

from schema_auditor.rules.prelude import *

_PASSWORDS = ("password", "passwd", "passphrase", "secret")
_SECRET_ENDINGS = (
    *_PASSWORDS,
    *("apikey", "apitoken", "accesstoken", "authtoken", "bearertoken", "refreshtoken", "bottoken"),
    *("secretkey", "secretaccesskey", "privatekey", "seedphrase", "mnemonicphrase"),
    *("githubtoken", "gitlabtoken", "slacktoken"),
)
# These are secrets only where the description says so.
_UNCLEAR_ENDINGS = ("token", "key", "credential", "credentials", "authorization", "mnemonic", "jwt")
_SECRET_WORDS = (
    *("api key", "api token", "access token", "bearer", "authenticat", "for authoriz", "auth token"),
    *("private key", "secret key", "subscription key", "aws session", "mnemonic phrase"),
    *("認証", "apiキー", "アクセストークン", "认证", "鉴权", "api密钥", "访问令牌", "인증", "api 키"),
)
_NOT_THE_VALUE = r"name of|(?:secret|key) name\b|id of|path to|arn of|public|pagina|next page|cursor"
_IDENTIFIER = ("identifier", "識別子", "标识", "식별자")
_NOT_SECRET_NAMES = ("page", "next", "public", "idempotency", "cache", "continuation", "sync")


@derived
def secret_params(tool: Tool) -> list[Param]:
    return [param for param in tool.params if _takes_secret(param)]


def is_password(param: Param) -> bool:
    return _squeezed(param.name).endswith(_PASSWORDS)


def _takes_secret(param: Param) -> bool:
    name = _squeezed(param.name)
    if not name.endswith(_SECRET_ENDINGS + _UNCLEAR_ENDINGS):
        return False
    description = param.description.lower()
    if param.types - {"string"} or param.holder("enum") or any(part in name for part in _NOT_SECRET_NAMES):
        return False
    if re.search(_NOT_THE_VALUE, description[:40]):
        return False
    if name.endswith(_SECRET_ENDINGS) or _opens_a_service(param):
        return True
    is_only_named = any(word in description[:40] for word in _IDENTIFIER)
    return not is_only_named and any(words in description for words in _SECRET_WORDS)


def _opens_a_service(param: Param) -> bool:
    """Such as `wiki_token` beside `wiki_url`."""
    service = re.sub("[Tt]oken$", "", param.name)
    addresses = (service + word for word in ("url", "Url", "host", "Host"))
    return service not in ("", param.name) and any(name in param.owner.properties for name in addresses)


def _squeezed(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "").removesuffix("value")
