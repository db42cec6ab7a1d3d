"""The only code that reaches a file, a process or the network."""
