class AuditError(Exception):
    """The job could not be done. The message names the cause and a way forward, and holds no secret."""
