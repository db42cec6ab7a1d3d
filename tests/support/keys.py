"""Key-like strings, made at run time so that no scanner takes them for real."""

import random
import string


def random_text(length, alphabet=string.ascii_letters + string.digits, seed=1):
    return "".join(random.Random(seed).choices(alphabet, k=length))


def github_token(seed=1):
    return "ghp_" + random_text(36, seed=seed)
