"""Reports as text for agents, terminals and other programs."""
